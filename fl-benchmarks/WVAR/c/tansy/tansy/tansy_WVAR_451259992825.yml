format_version: '2.0'
diff_file: tansy_WVAR_451259992825.diff
tests_file: tansy_WVAR_451259992825.tests.json
project:
  file: ../../../../projects/tansy.yml
  changed: src/lib_collections.c
  sources:
    src/compiler.c:
      lines: 887
      sha256: 671ac0e559edd766e677447a0adaa88c77c967be203be7cb56fa1f264a10bfd2
    src/format.c:
      lines: 246
      sha256: 522f029dca2f15f10ddd7afd80eee274907fb6eb0707aa62085267a8bd2601b9
    src/heap.c:
      lines: 237
      sha256: 8a8ec09530bdc8867f7c3ec9f8d11e28325f62658a460792d1afe47d831659a1
    src/lexer.c:
      lines: 251
      sha256: 2764faeb8472e7cdc19c9657ba8455ef3bd05fdfacea7bafd6b15f02fcf072e5
    src/lexer.h:
      lines: 60
      sha256: 78e7b731ce4be7abfcc2c691dfc1e69f2baf904989ba5d255bd86261707ef600
    src/lib_collections.c:
      lines: 238
      sha256: c3d72dd314fd85f6635969db7c8c36eeadeb586668f88ad6ff3b346caede80ee
    src/lib_core.c:
      lines: 193
      sha256: 24bcc19961ba7893076c300fbd6a1c0570b8172a6f9def5aed7a1d1792d0062f
    src/lib_string.c:
      lines: 106
      sha256: ac388ed96d96c9f458470fe6e8bb417027c5a4eca509b0da4bcec2a9730136e3
    src/main.c:
      lines: 113
      sha256: 5c859ba9a7911f2450cc02e5d21f782f072b94ef2eac7a88f96043338924108e
    src/map.c:
      lines: 114
      sha256: fe69c59510035be4aba74b54087c10a8bf4c481a3efa88993e8713010d48273a
    src/operators.c:
      lines: 343
      sha256: 99a67f15141e8a32e3cd4c9f8aa5e912da0720b858fcb9984fe5f641d6be254e
    src/tansy.h:
      lines: 325
      sha256: 0ac32cd99d2d62a2f30d234bd0d91ce0b9cafb14dc8b44ba7959888c42d5561f
    src/vm.c:
      lines: 482
      sha256: 817a3a8753a364f2df76d89c9522ce255d703021b9d3edbe04866dc510321220
fault:
  format_version: 3
  kind: project
  made_by: coccinelle
  type: WVAR
  category: tansy
  function: src/lib_collections.c:iter_filter
  lines: [49]
  omission: false
  base:
    task: tansy/src/lib_collections.c
    sha256: c3d72dd314fd85f6635969db7c8c36eeadeb586668f88ad6ff3b346caede80ee
  license: Apache-2.0
  evidence:
    level: tested
    confirmed_by: [tests]
    tools:
      vfit: 0.1.0
      clang: 14.0.6
  labels: []
  difficulty:
    failing_share: 0.0093
    inputs: 216
  elements:
    src/compiler.c:
      (file scope): [[6, 13], [16, 19], [21, 29], [31, 38], 35, 42, [44, 48], [50, 54], [56, 58], [60,
          65], [68, 80], [82, 91], 93, 94, 95, 97]
      src/compiler.c:token_take: [101, 102, 103, 104, 105]
      src/compiler.c:token_accept: [108, 109, 109, 110, 111]
      src/compiler.c:token_unexpected: [114, 115, 116, 117, 118, 119, 120, 121, 122]
      src/compiler.c:token_expect: [126, 127, 127, 128, 129, 130]
      src/compiler.c:token_expect_name: [133, 134, 134, 135]
      src/compiler.c:token_string: [138, 139]
      src/compiler.c:token_continues_line: [143, 144]
      src/compiler.c:token_ends_block: [147, 148, 149, 150, 151, 152, 153, 154, 155, 156]
      src/compiler.c:token_ends_statement: [160, 161]
      src/compiler.c:emit_offset: [166, 167]
      src/compiler.c:emit_at: [170, 171, 172, 172, 173, 174, 175, 176]
      src/compiler.c:emit: [179, 180]
      src/compiler.c:emit_jump: [183, 184, 185]
      src/compiler.c:emit_target: [188, 189, 190, 191, 192, 194]
      src/compiler.c:constant_add: [197, 198, 199, 199, 200, 201]
      src/compiler.c:constant_name: [204, 205]
      src/compiler.c:emit_literal: [208, 209, 210, 212]
      src/compiler.c:local_find: [218, 219, 220, 221, 222, 225]
      src/compiler.c:local_reserve: [229, 230, 230, 231, 232]
      src/compiler.c:variable_fail: [235, 236]
      src/compiler.c:local_declare: [239, 240, 241, 243, 244, 245]
      src/compiler.c:global_declare: [248, 249, 250, 251, 251, 252, 253, 254]
      src/compiler.c:global_check_all: [258, 259, 260, 261, 262, 264, 265]
      src/compiler.c:variable_resolve: [270, 271, 272, 273, 274, 274, 275, 277, 278, 278, 280, 281, 281,
        282, 283, 284, [285, 286], 287, 289, 290, 291, 293]
      src/compiler.c:scope_here: [296, 297]
      src/compiler.c:guard_push: [300, 301, 301, 302, 303]
      src/compiler.c:emit_deferred_call: [306, 307, 308, 309]
      src/compiler.c:emit_guard_exits: [312, 313, 314, 315, 315]
      src/compiler.c:emit_scope_exit: [320, 321, 322, 323, 323]
      src/compiler.c:scope_close: [326, 327, 328, 329]
      src/compiler.c:unit_open: [334, 335, 336, 337, 338, 339]
      src/compiler.c:unit_close: [343, 344, 345, 346, 347, 348, 348]
      src/compiler.c:parse_parameters: [351, 352, 353, 354, 355, 356, 357, 357, 358, 359, 359, 361, 362]
      src/compiler.c:parse_function: [365, 366, 367, 368, 369, 370, 371, 372, 373]
      src/compiler.c:parse_lambda: [376, 377, 378, 379, 380, 381, 382]
      src/compiler.c:parse_descend: [387, 388, 388]
      src/compiler.c:parse_items: [391, 392, 393, 394, 395, 396, 397, 397, 399, 400, 401]
      src/compiler.c:parse_map_entry: [404, 405, 406, 408, 410, 411]
      src/compiler.c:parse_interpolation: [414, 415, 416, 417, 418, 419, 420, 422, 422, 424, 425, 427,
        428, 429, 430, 432, 434]
      src/compiler.c:parse_condition: [438, 439, 440, 441]
      src/compiler.c:parse_if_expression: [444, 445, 447, 448, 449, 450, 451, 452, 453, 454]
      src/compiler.c:parse_primary: [457, 458, 459, 460, 461, 462, 463, 464, 465, 466, 467, 468, 469,
        470, 471, 472, 473, 474, 475, 476, 477, 478, 479, 481, 482, 483, 484, 485, 486, 487, 488, 489,
        490, 491, 492, 493, 494, 495, 496, 497, 498, 499, 500, 501, 502, 503, 504, 505, 506, 507, 508,
        509]
      src/compiler.c:parse_arguments: [513, 514, 515, 516, 516, 517]
      src/compiler.c:parse_bound: [520, 521, 522, 524]
      src/compiler.c:parse_subscript: [528, 529, 530, 531, 532, 532, 533, 534, 535]
      src/compiler.c:parse_postfix: [538, 539, 540, 541, 543, 544, 545, 546, 547, 549, 551, 552, 553,
        554, 555, 556, 558]
      src/compiler.c:parse_binary: [563, 564, 565, 566, 567, 568, 569, 570, 572, 575, 576, 577, 578, 579,
        579, 580, 581, 582, 582, 584, 585, 586, 587, 590, 591, 592, 592, 595]
      src/compiler.c:parse_expression: [598, 599]
      src/compiler.c:parse_statements: [604, 605, 606, 606, 607, 608, 608]
      src/compiler.c:parse_block_with: [613, 614, 615, 616, 617, 617, 618, 619, 620]
      src/compiler.c:parse_block: [623, 624]
      src/compiler.c:parse_names: [627, 628, 630, 630, 631, 632, 633]
      src/compiler.c:parse_let: [636, 637, 638, 639, 640, 641, 642, 644, 646, 646, 648, 649, 649, 651,
        651]
      src/compiler.c:parse_named_function: [655, 656, 657, 658, 659, 660, 661, 664, 665, 666, 667]
      src/compiler.c:parse_if: [670, 671, 673, 674, 675, 676, 676, 677, 678, 679, 679, 680, 681]
      src/compiler.c:parse_loop_body: [684, 685, 686, 687, 688, 689, 690, 691, 692]
      src/compiler.c:parse_while: [695, 696, 697, 698, 699]
      src/compiler.c:parse_for: [702, 703, 704, 705, 706, 708, 709, 710, 712, 712, 713, 714, 715, 715,
        716, 717]
      src/compiler.c:parse_loop_exit: [720, 721, 722, 722, 723, 724, 725, 726, 728]
      src/compiler.c:parse_return: [732, 733, 734, 735, 737, 739, 740]
      src/compiler.c:parse_try: [743, 744, 745, 746, 747, 748, 749, 752, 753, 755, 756, 757, 758, 760,
        761, 762, 763, 764, 766, 767, 768, 769, 770, 771, 772]
      src/compiler.c:parse_defer: [777, 778, 779, 780, 781, 782, 783, 785, 786, 787, 788, 789, 790, 791]
      src/compiler.c:parse_assignment: [796, 797, 798, 799, 799, 801, 802, 803, 804, 804, 804, 805, 805,
        805, 806, 807, 808, 808, 809, 810, 812, 812, 812, 812, 813, 813, 813, 813, 814, 814, 816, 816,
        818, 819, 820, 821, 821, 822, 824, 825, 825, 826]
      src/compiler.c:parse_expression_statement: [829, 830, 831, 832, 832, 832, 833, 833, 833, 834, 834,
        834, 835, 835, 835, 836, 836, 836, 837, 837, 837, 838, 838, 838, 839, 839]
      src/compiler.c:parse_statement: [843, 844, 845, 846, 847, 847, 847, 848, 848, 848, 849, 849, 849,
        850, 850, 850, 851, 851, 851, 852, 853, 853, 853, 854, 854, 854, 855, 855, 855, 856, 856, 856,
        857, 858, 859, 860, 861, 863, 864, 865, 866, 867, 868, 869, 871]
      src/compiler.c:compile_script: [874, 875, 876, 877, 879, 880, 881, 882, 882, 883, 884, 885, 886]
    src/format.c:
      (file scope): [10, [13, 17], [20, 24], 26]
      src/format.c:format_float: [28, 29, 31, 32, 35, 36, 37, 38, 38, 40, 41]
      src/format.c:format_literal: [44, 45, 46, 47, 48, 49, 49, 49, 50, 50, 50, 51, 51, 51, 52, 53, 54,
        55, 56, 57, 58, 59, 61, 65]
      src/format.c:format_container: [68, 69, 70, 71, 72, 73, 73, 76, 77, 78, 79, 80, 81, 81, 82, 85,
        86, 87, 87, 88, 89, 90, 93]
      src/format.c:format_value: [96, 97, 98, 99, 100, 101, 102, 103, 104, 105, 106, 107, 108, 109, 110,
        111, 112, 113, 114, 115, 116, 117, 118, 119, 120, 121, 122, 123, 124, 125, 126, 127]
      src/format.c:format_quoted: [131, 132]
      src/format.c:format_plain: [135, 136, 137, 139]
      src/format.c:format_for_message: [144, 145, 146, 147]
      src/format.c:spec_is_one_of: [150, 151]
      src/format.c:spec_take: [154, 155]
      src/format.c:spec_number: [158, 159, 160, 161, 162, 162, 164]
      src/format.c:spec_parse: [167, 168, 169, 170, 170, 171, 172, 173, 174, 175, 176, 177, 179, 180,
        180, 181]
      src/format.c:format_magnitude: [184, 185, 186, 187, 188, 189, 191, 192, 193, 194]
      src/format.c:format_number: [197, 198, 199, 199, 200, 200, 201, 202, 204, 205, 206, 206, 206, 207,
        207, 207, 208, 208, 208, 209, 209, 209, 210, 211, 211, 212, 215, 216, 216, 217, 218, 219, 221]
      src/format.c:format_with_spec: [224, 225, 226, 227, 228, 229, 230, 231, 233, 236, 237, 238, 240,
        241, 242, 243, 244, 245]
    src/heap.c:
      (file scope): [10]
      src/heap.c:heap_resize: [12, 13, 14, 15, 16, 18, 19]
      src/heap.c:heap_reserve: [22, 23, 23, 24, 25, 27, 28, 29]
      src/heap.c:heap_object: [32, 33, 34, 35, 36, 37]
      src/heap.c:value_of: [40, 41, 42]
      src/heap.c:string_extend: [46, 47, 48, 49, 50, 51]
      src/heap.c:string_new: [54, 55, 56, 57]
      src/heap.c:string_from: [60, 61]
      src/heap.c:string_append: [64, 65]
      src/heap.c:string_fill: [68, 69]
      src/heap.c:string_vprintf: [72, 73, 74, 75, 76, 77]
      src/heap.c:string_printf: [80, 81, 82, 83, 84]
      src/heap.c:list_new: [87, 88, 89, 90, 91, 92, 94]
      src/heap.c:list_push: [97, 98, 99]
      src/heap.c:range_new: [102, 104, 105, 105, 106, 107, 108, 109, 110]
      src/heap.c:error_new: [113, 114, 115, 116, 117, 118]
      src/heap.c:heap_reach: [121, 122, 123, 123, 124, 125, 126]
      src/heap.c:heap_reach_value: [129, 130, 130]
      src/heap.c:heap_scan: [134, 135, 136, 137, 138, 139, 140, 140, 141, 142, 143, 144, 145, 146, 148,
        150, 151, 152, 153, 154, 155, 156, 157, 158, 159, 159, 160, 162, 163, 164, 165, 166, 167, 168,
        169, 170]
      src/heap.c:heap_destroy: [174, 175, 176, 177, 178, 179, 180, 181, 182, 183, 184, 185, 186, 187,
        188, 189, 190, 191, 192, 193, 195]
      src/heap.c:heap_sweep: [198, 199, 200, 201, 202, 203, 204, 205, 207, 208, 211]
      src/heap.c:heap_collect: [215, 216, 216, 217, 217, 218, 218, 219, 221, 222, 223, 224, 225, 229,
        230, 231]
      src/heap.c:heap_release: [235, 236]
    src/lexer.c:
      (file scope): [[8, 12], 14, 15, 16, 20]
      src/lexer.c:lexer_spelling: [19, 21, 23]
      src/lexer.c:lexer_init: [26, 27, 28, 29, 30]
      src/lexer.c:lexer_position: [33, 34]
      src/lexer.c:lexer_at_line_end: [37, 38]
      src/lexer.c:lexer_is_word: [41, 42]
      src/lexer.c:lexer_digit: [46, 47, 48, 49, 50, 51, 53]
      src/lexer.c:lexer_skip_blanks: [56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 69, 70,
        71, 72]
      src/lexer.c:lexer_copy_digits: [78, 79, 80, 81, 81]
      src/lexer.c:lexer_fraction_and_exponent: [85, 86, 88, 89, 90, 92, 93, 94, 95, 96, 97, 100]
      src/lexer.c:lexer_number: [103, 104, 105, 106, 107, 108, 111, 112, 113, 114, 115, 117, 118, 119,
        119, 120, 123, 124, 125, 126, 127, 129, 131]
      src/lexer.c:lexer_escape: [134, 135, 136, 137, 138, 139, 139, 139, 140, 140, 140, 141, 141, 141,
        142, 142, 142, 143, 144, 145, 147, 148, 149, 150, 151, 152, 153, 154, 155, 156, 158]
      src/lexer.c:lexer_string: [161, 162, 163, 164, 165, 167, 168, 170, 173, 174]
      src/lexer.c:lexer_verbatim: [177, 178, 179, 180, 180, 181, 183, 184]
      src/lexer.c:lexer_format_spec: [187, 188]
      src/lexer.c:lexer_resume_string: [191, 192, 193, 194, 195]
      src/lexer.c:lexer_word: [198, 199, 200, 200, 201, 202, 203, 204, 207]
      src/lexer.c:lexer_symbol: [210, 211, 212, 213, 214, 217, 218, 218, 219]
      src/lexer.c:lexer_next: [222, 223, 224, [225, 229], 231, 232, 233, 234, 235, 236, 237, 238, 239,
        240, 241, 242, 243, 244, 245, 247, 249, 250]
    src/lexer.h:
      (file scope): [2, [6, 11], [14, 22], [24, 34], 30, [36, 43], [45, 49], 51, 52, 53, 57, 58]
    src/lib_collections.c:
      src/lib_collections.c:iter_snapshot: [8, 9, 10, 12, 13, 14, 15, 15, 16]
      src/lib_collections.c:iter_results: [20, 21, 22, 23, 25]
      src/lib_collections.c:iter_len: [28, 29, 30, 30, 31, 31, 32, 32, 33, 33]
      src/lib_collections.c:iter_list: [37, 38]
      src/lib_collections.c:iter_map: [41, 42]
      src/lib_collections.c:iter_filter: [45, 46, 47, 48, 49, 50, 50, 52, 53]
      src/lib_collections.c:iter_reduce: [56, 57, 58, 59, 59, 60, 61, 62, 64]
      src/lib_collections.c:iter_search: [68, 69, 70, 71, 72, 72, 74]
      src/lib_collections.c:iter_any: [77, 78]
      src/lib_collections.c:iter_all: [81, 82]
      src/lib_collections.c:iter_find: [85, 86, 87]
      src/lib_collections.c:iter_sum: [90, 91, 92, 93, 94, 96]
      src/lib_collections.c:iter_extreme: [99, 100, 101, 101, 102, 103, 104, 105, 105, 107]
      src/lib_collections.c:iter_min: [110, 111]
      src/lib_collections.c:iter_max: [114, 115]
      src/lib_collections.c:iter_merge: [[119, 120], 121, 122, [123, 125], 126]
      src/lib_collections.c:iter_sorted: [130, 131, 132, 133, 136, 137, 137, 138, 139, 140, 141, [142,
          143], 145, 146, 147, 149, 149, 150]
      src/lib_collections.c:iter_reversed: [153, 154, 155, 156, 157, 158, 159, 161]
      src/lib_collections.c:iter_join: [164, 165, 166, 167, 168, 168, 169, 171]
      (file scope): [[174, 190], [207, 211], [232, 238]]
      src/lib_collections.c:list_method_push: [192, 193, 193, 194]
      src/lib_collections.c:list_method_pop: [197, 198, 199, 199, 200, 201, 202, 203, 204]
      src/lib_collections.c:map_method_get: [213, 214, 215]
      src/lib_collections.c:map_method_remove: [218, 219, 220]
      src/lib_collections.c:map_method_items: [223, 224, 225, 226, 227, 229]
    src/lib_core.c:
      src/lib_core.c:core_print: [9, 10, 11, 12, 12, 13, 15, 16, 17]
      src/lib_core.c:core_read_line: [20, 21, 22, 22, 23, 24, 24, 25]
      src/lib_core.c:core_type: [28, 29]
      src/lib_core.c:core_str: [32, 33, 34, 35]
      src/lib_core.c:core_repr: [38, 39]
      src/lib_core.c:core_whole: [42, 44, 45, 47]
      src/lib_core.c:core_parsed_all: [51, 52, 52, 53, 53, 54]
      src/lib_core.c:core_int: [57, 58, 59, 60, 60, 61, 62, 63, 64, 65, 67, 69, 69, 70, 71, 71, 72, 72,
        73, 73, 74, 74]
      src/lib_core.c:core_float: [78, 79, 79, 80, 81, 83, 84, 85, 86, 88]
      src/lib_core.c:core_error: [91, 92, 93, 93, 94]
      src/lib_core.c:core_assert: [97, 98, 98, 99]
      src/lib_core.c:core_gc: [102, 103]
      src/lib_core.c:core_exit: [106, 107, 108, 108, 109]
      (file scope): [[112, 125], 128, 129, 143, 144, 147, 148, [155, 161], 156]
      src/lib_core.c:math_real: [131, 132, 133, 134, 136]
      src/lib_core.c:math_rounded: [139, 140]
      src/lib_core.c:math_abs: [151, 152]
      src/lib_core.c:lib_set: [163, 164]
      src/lib_core.c:lib_add: [167, 168, 168]
      src/lib_core.c:lib_install: [171, 172, 173, 176, 177, 178, 179, 180, 181, 182, 183, 185, 186, 187,
        188, 190, 191, 192]
    src/lib_string.c:
      src/lib_string.c:text_between: [7, 8]
      src/lib_string.c:text_translated: [11, 12, 13, 14, 16]
      src/lib_string.c:text_upper: [19, 20]
      src/lib_string.c:text_lower: [23, 24]
      src/lib_string.c:text_trim: [27, 28, 29, 30, 30, 31, 31, 32]
      src/lib_string.c:text_starts_with: [35, 36, [37, 38]]
      src/lib_string.c:text_ends_with: [41, 42, 43, 43, 44]
      src/lib_string.c:text_index: [47, 48, 49, 49, 50, 50, 51, 52]
      src/lib_string.c:text_words: [55, 56, 57, 58, 59, 59, 60, 60, 61, 63]
      src/lib_string.c:text_cut: [67, 68, 68, 69, 70, 71, 72, 73, 73, 74, 75, 77, 78]
      src/lib_string.c:text_split: [81, 82, 82, 83]
      src/lib_string.c:text_replace: [86, 87, 88, 89, 90, 90, 91, 93]
      (file scope): [[96, 106]]
    src/main.c:
      (file scope): [6, [8, 13], [15, 19]]
      src/main.c:main_misuse: [21, 22, 23]
      src/main.c:main_read: [27, 28, 29, 29, 30, 31, 32, 33, 35, 35, 36, 37, 37, 38, 39]
      src/main.c:main_report: [42, 43, 45, 46, 47, 47, 48, 49]
      src/main.c:main_run: [52, 53, 54, 55, 58, 59, 60, 61, 63, 64, 65, 67, 69, 70, 70, 71]
      src/main.c:main: [74, 75, 76, 77, 78, 79, 80, 81, 82, 82, 83, 84, 85, 86, 87, 88, 89, 90, 91, 92,
        93, 94, 96, 99, 99, 100, 102, 103, 104, 105, 106, 107, 108, 109, 110, 112]
    src/map.c:
      (file scope): [6]
      src/map.c:map_hash_bytes: [9, 10, 11, 12, 12, 13]
      src/map.c:map_hash: [16, 17, 18, 19, 20, 21, 22, 23, 23, 25, 26, 28, 29, 30, 31, 33, 34, 35]
      src/map.c:map_new: [39, 40]
      src/map.c:map_locate: [44, 45, 45, 46, 47, 48, 49, 49, 50, 52]
      src/map.c:map_append: [55, 56, 57, 58, 59]
      src/map.c:map_make_room: [63, 64, 65, 66, 68, 68, 70, 71, 72, 73, 73]
      src/map.c:map_find: [77, 78, 79]
      src/map.c:map_set: [82, 83, 84, 85, 86, 87, 89, 89, 90, 91, 92]
      src/map.c:map_remove: [95, 96, 97, 97, 98, 99, 100, 101, 102, 103, 104]
      src/map.c:map_next: [108, 109, 110, 111, 111, 113]
    src/operators.c:
      (file scope): [8, 11]
      src/operators.c:value_type_name: [10, 12, 14]
      src/operators.c:order_int_and_float: [18, 19, 19, 20, 20, 21, 21, 22, 23]
      src/operators.c:order_numbers: [26, 27, 28, 28, 29, 31, 32, 33, 35]
      src/operators.c:order_strings: [38, 39, 40]
      src/operators.c:order_at_depth: [43, 44, 44, 45, 45, 46, 46, 47, 48, 50, 51, 52, 52, 54]
      src/operators.c:value_order: [57, 58]
      src/operators.c:equal_at_depth: [61, 62, 62, 63, 63, 64, 64, 65, 65, 67, 68, 69, 70, 71, 72, 73,
        74, 75, 76, 77, 78, 79, 79, 80, 81, 81, 83, 84, 85, 85, 86, 87, 88, 89, 89, 91, 93, 94]
      src/operators.c:value_equal: [98, 99]
      src/operators.c:int_overflow: [102, 103]
      src/operators.c:int_multiply: [106, 107, 108, 109, 110, 111, 113, 113, 114]
      src/operators.c:int_power: [117, 118, 119, 120, 120, 122, 122, 124]
      src/operators.c:int_arithmetic: [127, 128, 129, 130, 130, 131, 132, 133, 133, 134, 135, 136, 137,
        138, 138, 139, 140, 142, 143, 145, 146]
      src/operators.c:float_arithmetic: [150, 151, 152, 152, 153, 153, 154, 154, 155, 155, 156, 156, 157,
        158, 159, 161, 161]
      src/operators.c:sequence_repeat: [165, 166, 167, 167, 168, 168, 169, 170, 172, 173, 174, 174, 175,
        177, 178, 179, 181]
      src/operators.c:value_arithmetic: [184, [185, 188], 190, 191, 192, 192, [193, 194], 195, 195, 196,
        199, 200, 201, 202, 203, 205, 206, 207, 207, 208, [211, 212], 213, [215, 216]]
      src/operators.c:value_negate: [219, 220, 220, 221, 221, 222]
      src/operators.c:string_search: [226, 227, 228, 228, 230]
      src/operators.c:value_contains: [233, 234, 235, 236, 236, 237, 238, 239, 240, 240, 242, 243, 244,
        245, [246, 247], 248, 249, [251, 252]]
      src/operators.c:index_from_start: [256, 257, 258, 260]
      src/operators.c:index_resolve: [263, 264, 265, [266, 267], 269]
      src/operators.c:index_clamp: [272, 273, 273, 274, 275]
      src/operators.c:value_get: [278, 279, 280, 281, 282, 284, 285, 286, 287, 288, 288, 289, 291, 292]
      src/operators.c:value_set: [296, 297, 298, 299, 300, 302]
      src/operators.c:value_slice: [306, 307, 308, 310, 311, 312, 313, 314, 315, 317]
      src/operators.c:value_next: [321, 322, 323, 324, 324, 325, 326, 327, 328, 328, 329, 330, 331, 332,
        332, 333, 334, 335, 336, 337, 337, 338, 340, 341]
    src/tansy.h:
      (file scope): [3, 12, 15, 16, 22, 25, [27, 32], [37, 40], [42, 47], 43, 49, 50, [52, 57], [59, 76],
        78, 79, 80, 81, 82, 83, 85, 86, 87, 88, [92, 97], [99, 103], [105, 109], [111, 117], [119, 122],
        [124, 126], [128, 134], [137, 140], [144, 154], 157, 159, 160, 161, 162, 164, 165, 166, [168,
          171], [173, 184], [186, 190], [197, 201], 204, [206, 211], [213, 217], [219, 223], [225, 244],
        [246, 247], [249, 253], 250, 255, 258, 259, 260, 261, 262, 263, 264, 265, 266, 267, 268, 269,
        270, 271, 272, 273, [275, 276], 279, 280, 281, 282, 283, 286, 287, 288, 289, 290, 291, 292, 293,
        294, 295, 296, 297, 300, 301, 302, 303, 306, 309, 310, 311, 312, 313, 314, 315, 316, 317, 318,
        319, 322, 323]
    src/vm.c:
      (file scope): [8, 75, 266, 267, 268, 269, [272, 277]]
      src/vm.c:vm_init: [10, 11, 12, 13, 14, 15, 17]
      src/vm.c:vm_free: [20, 21, 22, 23, 24, 25]
      src/vm.c:vm_global: [29, 30, 31, 31, 32, 33, 34, 35]
      src/vm.c:vm_define: [39, 40, 41, 42]
      src/vm.c:vm_frame_line: [47, 48]
      src/vm.c:vm_trace: [51, 52, 53, 54, 55, 56, [58, 59], 61]
      src/vm.c:vm_throw: [64, 66, 67, 68, 68, 70, 71]
      src/vm.c:vm_describe: [74, 76, 78, 79, 80]
      src/vm.c:vm_raise: [83, 84, 85, 86, 87, 88]
      src/vm.c:vm_syntax_error: [91, 92, 93, 94, 95, 96, 97]
      src/vm.c:vm_exit: [100, 101, 102, 103]
      src/vm.c:vm_push: [108, 109, 109, 110]
      src/vm.c:vm_check_count: [113, 114, 114, 115, 116, [117, 118]]
      src/vm.c:vm_mismatch: [122, 123, 124, 124, 125, 125, 126, 126, 127, 127, 128, 128]
      src/vm.c:vm_call_native: [134, 135, 136, 137, 138, 139, 140, 142, 143, 143, 144, 145, [146, 147],
        150, 151]
      src/vm.c:vm_begin_call: [155, 156, 157, 158, 159, 161, 162, 165, 166, 167, 168, 168, 169, 170, 171,
        173]
      src/vm.c:vm_begin_method: [176, 177, 179, 180, 181, 182, 183, 184, 187, 188, 189, [190, 191], 193]
      src/vm.c:vm_close_over: [198, 199, 200, 201, 202, 203, 204, 205, 206, 208, 209, 210, 211, 212, 214,
        216]
      src/vm.c:vm_local: [219, 220, 221]
      src/vm.c:vm_initialized_global: [224, 225, 226, 227, 229]
      src/vm.c:vm_field: [232, 233, 234, 234, 235, 236, 237, 237, 238, 238, 239, 239, 240, 240, 242]
      src/vm.c:vm_unpack: [245, 246, 246, 247, 248, 250, 250]
      src/vm.c:vm_advance: [254, 255, 256, 257, 259, 260, 260, 261, 262, 263]
      src/vm.c:vm_dispatch: [280, 281, 282, 282, 283, 284, 285, 286, 288, 289, 289, 289, 290, 290, 290,
        291, 291, 291, 292, 292, 292, 293, 293, 293, 294, 295, 295, 296, 297, 297, 297, 299, 299, 299,
        300, 300, 300, 301, 301, 301, 302, 302, 302, 303, 303, 303, 304, 304, 304, 305, 305, 305, 307,
        307, 307, 308, 309, 310, 311, 313, 314, 315, 315, 315, 316, 317, 318, 319, 320, 321, 322, 323,
        325, 326, 327, 328, 329, 330, 331, 331, 331, 332, 332, 332, 333, 333, 333, 334, 334, 334, 335,
        335, 335, 336, 336, 336, 337, 337, 337, 338, 338, 338, 339, 340, 342, 343, 344, 345, 346, 349,
        350, 351, 352, 353, 354, 355, 356, 356, 357, 358, 360, 361, 362, 364, 365, 366, 366, 366, 367,
        368, 369, 370, 371, 373, 374, 375, 376, 376, 377, 378, 381, 381, 381, 382, 383, 384, 385, 385,
        386, 388, 389, 390, 391, 393, 395, 396, 397, 398, 399, 400, 402, 403, 403, 404, 406, 406, 406,
        407, 408, 409, 410, 411, 412, 413, 414, 416, 417, 419, 420, 421, 422, 423, 423, 423, 424, 425,
        426, 427, 428, 428, 429, 430, 432]
      src/vm.c:vm_unwind: [438, 439, 439, 440, 441, 441, 442, 443, 444, 445, 446, 447]
      src/vm.c:vm_run: [452, 453, 454, 455, 456, 457, 458, 459, 460, 461, 464, 465, 466]
      src/vm.c:vm_call: [470, 471, 471, 472, 473, 474, 474, 475, 476, 476, 477]
      src/vm.c:vm_run_script: [480, 481]
