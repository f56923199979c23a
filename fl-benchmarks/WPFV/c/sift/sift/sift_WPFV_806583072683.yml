format_version: '2.0'
diff_file: sift_WPFV_806583072683.diff
tests_file: sift_WPFV_806583072683.tests.json
project:
  file: ../../../../projects/sift.yml
  changed: src/patch.c
  sources:
    include/sift.h:
      lines: 130
      sha256: 8ef38e5027db77200be3e75d853fba46cb3dde8ba7d55b4bbf8a2a77217884be
    src/evaluate.c:
      lines: 408
      sha256: 26ee26668e0ae5bd362517ad6b04b57135e1df71598bc64092efaae42537667c
    src/functions.c:
      lines: 544
      sha256: 84a57a6f159cbf889d41a468a5548aec6f85442efa4a217badcecffa88837c8c
    src/internal.h:
      lines: 71
      sha256: f3af8c6ca381d82b9066d465c4214207c8921ee3f00c9df2bfc49c4d76e132fd
    src/parser.c:
      lines: 476
      sha256: 9bb756cc3c513ebf4c42ee3010aac7bf85a0f3881c186e87cb2579bc4e0a887a
    src/patch.c:
      lines: 369
      sha256: 92f72f48c5d853c3155974a841893685643e4e3a4dbd287a3b1cb0a3b26727c4
    src/query.h:
      lines: 96
      sha256: 707b4ac7b9862677eb23c0c1ffe315f08503ac670da61e433d740d7c064884f6
    src/reader.c:
      lines: 358
      sha256: b808d68bf7d8d61b868b24edb06b2a38efaa449863cc23fe57d642c48615da68
    src/regex.c:
      lines: 529
      sha256: d74baf8437e3fa4c8720695f42cde7a6dc45cc5bedd4210a85a3e227821a20cf
    src/support.c:
      lines: 139
      sha256: 176333730a7f4cb96de4039952086b43fc291288d86621dcc419420136c62981
    src/utf8.c:
      lines: 127
      sha256: 0c945f2803154f338026cc43e094cbcf31d67165448b8f45d21f862388ab4034
    src/value.c:
      lines: 402
      sha256: b110772bed3c8ae8e1f89048f165ad7a1ff3fc2a21b5d0d27291a4175a9b3a55
    src/writer.c:
      lines: 194
      sha256: 281056c7864cd8cfe79025e107cc606c85c6d6910bdf066877f2987ef1806782
fault:
  format_version: 3
  kind: project
  made_by: coccinelle
  type: WPFV
  category: sift
  function: src/patch.c:sift_merge
  lines: [260]
  omission: false
  base:
    task: sift/src/patch.c
    sha256: 92f72f48c5d853c3155974a841893685643e4e3a4dbd287a3b1cb0a3b26727c4
  license: Apache-2.0
  evidence:
    level: tested
    confirmed_by: [tests]
    tools:
      vfit: 0.1.0
      clang: 14.0.6
  labels: []
  difficulty:
    failing_share: 0.0133
    inputs: 150
  elements:
    include/sift.h:
      (file scope): [4, 13, 14, 15, [18, 25], [27, 36], [39, 44], 46, 48, 49, 50, 52, 53, 54, 55, 56,
        58, 60, 61, 63, 64, 65, 67, 68, 69, 72, 73, 74, 77, 78, 79, 80, 82, 83, [85, 89], 92, [94, 99],
        102, 105, 107, 108, 109, 111, [114, 117], 119, 121, [122, 123], 124, 126, 127, 128]
    src/evaluate.c:
      (file scope): [7, 8]
      src/evaluate.c:evaluate_integer: [10, 12, 13, 14, 15, 17, 18, 19, 21, 22]
      src/evaluate.c:mismatch: [[25, 26], [28, 29]]
      src/evaluate.c:finite_number: [32, 34, 35, 36]
      src/evaluate.c:has_element: [39, 41, 42, 43, 45]
      src/evaluate.c:evaluate_sum: [48, 50, 51, 52, 53, 54, 55, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66,
        67, 68, 69, 70, 71, 72, 73, 74, 75, 76, 77]
      src/evaluate.c:subtract: [81, 83, 84, 85, 86, 88, 89, 90, 91, 93]
      src/evaluate.c:scale: [[96, 97], 99, 100, 102, 103, 104, 105, 106, 107, 108, 109, 112, 113, 114,
        115]
      src/evaluate.c:membership: [118, 120, 121, 122, 123, 124, [125, 126], [127, 128]]
      src/evaluate.c:subscript: [131, 133, 134, 135, 136, 137, 138, 139, 140, 141, 142, 143, 144, 145,
        [146, 147], 149]
      src/evaluate.c:clamp_bound: [152, 154, 155, 156, 157, 158, 160, 161, 162, 163]
      src/evaluate.c:slice: [[166, 167], 169, 170, 171, 172, 173, 175, 176, 177, 178, 179, 180, 181, 183,
        184, 185, 186, 188, 189, 190, 191]
      src/evaluate.c:operate: [194, 196, 197, 199, 200, 201, 202, 203, 204, 205, 206, 207, 208, 209, 210,
        211, 212, 213, 214, 215, 216, 217, 218, 219, 220, 221, 222, 223, 224, 225, 226, 227, 228, 229]
      src/evaluate.c:evaluate_operator: [233, 235, 236, 237, 239, 240, 241, 242, 243, 244, 245]
      src/evaluate.c:evaluate_array: [248, 250, 251, 252, 253, 254, 255, 257, 259]
      src/evaluate.c:evaluate_object: [262, 264, 265, 266, 268, 269, 270, 271, 272, 273, 274, 276, 278,
        279]
      src/evaluate.c:evaluate_if: [282, 284, 285, 286, 287, 288, 289, 290, 291, 293]
      src/evaluate.c:evaluate_logic: [296, 298, 299, 300, 301, 302, 303, 304, 305, 306, 308]
      src/evaluate.c:evaluate_sequence: [311, 313, 314, 315, 316, 317, 319, 320, 321, 322, 323]
      src/evaluate.c:evaluate_call: [326, 328, 329, 330, 332, [333, 334], 336, 337, 338, 339, 340, 341,
        342, [343, 344], 345, 348, 351, 352, 353]
      src/evaluate.c:evaluate: [356, 358, 359, 360, 361, 362, 363, 364, 365, 366, 367, 368, 369, 370,
        371, 372, 373, 374, 375, 376, 377, 378, 379, 380, 381, 382, 383, 384, 385, 386, 387, 388, 389,
        390, 391, 392, 393, 394, 396, 397, 398]
      src/evaluate.c:sift_query_run: [401, 403, 404, 405, 406, 407]
    src/functions.c:
      (file scope): [9, 178, [272, 276], 278, 279, 280, 281, 485, 486, 487, 488, 489, 490, [493, 527]]
      src/functions.c:discard: [11, 13, 14]
      src/functions.c:apply_to: [17, 19, 20, 21, 22]
      src/functions.c:keep: [25, 27, 28, 30]
      src/functions.c:empty_like: [33, 35]
      src/functions.c:fn_type: [38, 40]
      src/functions.c:fn_length: [43, 45, 46, 47, 48]
      src/functions.c:fn_keys: [51, 53, 54, 55, 56]
      src/functions.c:fn_values: [59, 61, 62, 63, 64]
      src/functions.c:fn_map: [67, 69, 70, 71, 72, 73, 74, 76]
      src/functions.c:fn_select: [79, 81, 82, 83, 84, 85, 86, 87, 88, 90]
      src/functions.c:quantify: [93, 95, 96, 97, 98, 99, 100, 101, 102, 104]
      src/functions.c:fn_any: [107, 109]
      src/functions.c:fn_all: [112, 114]
      src/functions.c:fn_sum: [117, 119, 120, 121, 122, 123, 124, 125, 127]
      src/functions.c:extreme: [130, 132, 133, 134, 135, 136, 138, 139, 140, 141, 143, 144]
      src/functions.c:fn_min: [147, 149]
      src/functions.c:fn_max: [152, 154]
      src/functions.c:merge_sort: [158, 160, 161, 163, 164, 165, 166, 168, 169, [170, 171], 172, 174]
      src/functions.c:arrange: [180, 182, 183, 184, 186, 187, 188, 189, 190, 192, 193, 194, 195, 196,
        197, 198, 199, 200, 202, 204, 205, 206]
      src/functions.c:fn_sort: [209, 211]
      src/functions.c:fn_unique: [214, 216]
      src/functions.c:fn_group: [219, 221]
      src/functions.c:fn_reverse: [224, 226, 227, 228, 229]
      src/functions.c:flatten_into: [232, 234, 235, 236, 237, 239]
      src/functions.c:fn_flatten: [243, 245, 246, 247, 248, 249, 251, 252, 253]
      src/functions.c:fn_range: [256, 258, 259, 260, 261, 262, 263, 264, 266, 267, 268, 269]
      src/functions.c:add_as_text: [283, 285, 286, 288, 289, 290]
      src/functions.c:fn_text: [294, 296, 297, 298]
      src/functions.c:drop_place: [302, 304, 305, 306]
      src/functions.c:fn_parse: [309, 311, 312]
      src/functions.c:fn_join: [315, 317, 318, 319, 320, 321, 322, 323, 325]
      src/functions.c:fn_split: [328, 330, 331, 332, 333, 334, 336, 337, 338, 339, 340, 342, 345, 346,
        347, 348, 350, 351]
      src/functions.c:fn_trim: [354, 356, 357, 358, 359, 360, 361, 362]
      src/functions.c:convert: [365, 367, 368, 369, 371, 372, 373, 374, 375, 376, 378, 379, 381]
      src/functions.c:fn_lower: [384, 386]
      src/functions.c:fn_upper: [389, 391]
      src/functions.c:pattern_of: [394, 396, 397, 398]
      src/functions.c:fn_match: [401, 403, 404, 405, 406, 407, 409, 410, 411, 412, 413, 414, [416, 417],
        420, 421]
      src/functions.c:expand: [[424, 425], 427, 428, 429, 430, 431, 432, 434, 435, 436]
      src/functions.c:fn_replace: [441, 443, 444, 445, 446, 447, 448, 450, 451, 452, 453, 454, 455, 456,
        459, 460, 461, 462, 465, 466, 467]
      src/functions.c:fn_merge: [470, 472]
      src/functions.c:fn_patch: [475, 477]
      src/functions.c:fn_diff: [480, 482]
      src/functions.c:function_find: [529, 531, 532, 533, 534, 535, 536, 537, 538, 539, 541, 543]
    src/internal.h:
      (file scope): [4, 10, 11, 12, 15, 16, 17, 18, 19, 21, 22, 23, 24, 25, 28, [30, 34], 36, 37, 39,
        40, 41, 42, 43, 44, 45, 46, 48, 50, 51, 54, 55, 56, 57, 58, 59, 60, 63, 64, 66, 67, 69]
    src/parser.c:
      (file scope): [[9, 17], [19, 24], [26, 34], [36, 45], [47, 68], 70]
      src/parser.c:failed: [72, 74]
      src/parser.c:complain: [78, 80, 81, 82, 84]
      src/parser.c:skip_word: [87, 89, 90, 91]
      src/parser.c:skip_space: [94, 96, 97, 98, 100, 102]
      src/parser.c:advance: [105, 107, 108, 109, 111, 112, 114, 115, 116, 117, 118, [119, 120], 121, 122,
        123, 124, 125, 126, 127, 128, 129, 130, 131, 132, 134]
      src/parser.c:at: [137, 139, 140, [141, 142]]
      src/parser.c:accept: [145, 147, 148, 149, 150]
      src/parser.c:expect: [153, 155, 156, 157, 158]
      src/parser.c:new_node: [162, 164, 165, 166, 167]
      src/parser.c:adopt: [171, [173, 174], 175, 176, 177, 178, 179, 180]
      src/parser.c:free_node: [183, 185, 186, 187, 188, 189, 190, 191]
      src/parser.c:constant: [194, 196, 197, 198]
      src/parser.c:take_constant: [201, 203, 204, 205]
      src/parser.c:parse_array: [208, 210, 211, 212, 213, 215, 216, 217, 218]
      src/parser.c:parse_member: [221, 223, 224, 225, 226, 227, 230, 231, 232, 233, 235, 236]
      src/parser.c:parse_object: [240, 242, 243, 244, 245, 247, 248, 249, 250]
      src/parser.c:parse_if: [253, 255, 256, 258, 259, 260, 261, 263, 264, 266, 267, 268]
      src/parser.c:parse_let: [271, 273, 274, 275, 276, 277, 279, 280, 281, 282, 283, 284, 285, 287, 288,
        289, 290]
      src/parser.c:parse_variable: [293, 295, 296, [297, 298], 299, 300, 301, 302, 305]
      src/parser.c:parse_call: [308, 310, 311, 312, 314, 315, 316, 317, 319, 320, 321, 324, [325, 326],
        327, 329]
      src/parser.c:parse_word: [332, 334, 335, 336, 337, 338, 339, 340, 341, 342]
      src/parser.c:parse_primary: [345, 347, 348, 349, 350, 351, 352, 353, 354, 355, 356, 357, 360, 361,
        362, 363, 364, 365, 366, 367, 369, 370, 371, 372, 374]
      src/parser.c:parse_subscript: [377, 379, 380, 381, 382, 383, 384, 386, 387]
      src/parser.c:parse_postfix: [390, 392, 393, 394, 395, 396, 397, 398, 399, 400, 401, 402, 404, 407]
      src/parser.c:parse_unary: [410, 412, 413, 414, 416, 417, 418]
      src/parser.c:parse_expression: [421, 423, 424, 426, 427, 428, 429, 430, 431, 432, 433, 434, 435,
        436, 437, 439, 440, 441, 443, 444]
      src/parser.c:sift_query_compile: [447, 449, 450, 451, 452, 453, 454, 456, 457, 458, 459, 460, 463,
        464, 465, 466]
      src/parser.c:sift_query_free: [469, 471, 472, 473, 474, 475]
    src/patch.c:
      (file scope): [9, 11, [13, 24], [267, 270], 272]
      src/patch.c:next_token: [26, 28, 29, 30, 32, 33, 34, 35, 36, 37, 38, 40, 41, 44, 45]
      src/patch.c:parse_index: [48, 50, 51, 53, 54, 55, 57, 58, 60, 61, 62, 63, 64, 66]
      src/patch.c:child_of: [69, 71, 72, 74, 75, 76, 77, 79, [80, 81], 82]
      src/patch.c:sift_resolve: [85, 87, 88, 89, 90, 91, 92, 93, 95]
      src/patch.c:edit_child: [[98, 99], 101, 102, 104, 105, 106, 107, 108, 110, [111, 112], 113, 116,
        117, 118, 119, 121, 122, 123, 124, 125, 126, 127]
      src/patch.c:edit: [[132, 133], 135, 136, 137, 138, 141, 142, 143, 145, 146, 147, 148, 150, 151,
        152, 153, 155, 156, 157, 158, 159]
      src/patch.c:move: [[162, 163], 165, 166, 167, 168, 169, 170, 173, 174, 175, 176, 177, 178]
      src/patch.c:text_field: [181, 183, 184, 185, 186, 187, 188]
      src/patch.c:apply: [191, 193, 194, 195, 196, 198, 199, 200, 201, 202, 204, 205, 206, 208, 209, 210,
        211, 212, 213, 216, 217, 218, 219, 220, 221, 222, 223, 224, 225, 226, 227, 229, 230]
      src/patch.c:sift_patch: [234, 236, 237, 238, 240, 241, 242, 243, 244, 246]
      src/patch.c:sift_merge: [249, 251, 252, 254, 255, 256, 257, 258, 259, 260, 262, 264]
      src/patch.c:set_field: [274, 276, 277, 278]
      src/patch.c:record: [281, 283, 284, 285, 286, 287, 288]
      src/patch.c:diff_member: [291, 293, 294, 295, 296, 297, 298, 299, 300, 302, 304, 305]
      src/patch.c:diff_element: [308, 310, 311, 312, 313, 314, 315]
      src/patch.c:diff_arrays: [318, 320, 321, [324, 325], 326, 327, 330, 331, 332, 333]
      src/patch.c:diff_objects: [336, 338, 339, 340, 342, 343, 344, 345]
      src/patch.c:diff_values: [349, 351, 352, 353, 354, 355, 356, 357, 358, 359, 360]
      src/patch.c:sift_diff: [363, 365, 366, 367, 368]
    src/query.h:
      (file scope): [4, [8, 39], 41, 42, [44, 54], [56, 59], 61, 62, [64, 69], [71, 77], 79, [81, 89],
        91, 92, 93, 94]
    src/reader.c:
      (file scope): [9, 10, [12, 19], 21]
      src/reader.c:peek: [23, 25]
      src/reader.c:accept: [28, 30, 31, 32, 33, 34]
      src/reader.c:fail: [37, 39, 40, 41]
      src/reader.c:skip_blanks: [44, 46, 47, 48, 49, 50, 52, 53, 54, 55, 56, 57, 58, 59, 60, 62, 64]
      src/reader.c:read_hex: [69, 71, 72, 73, 74, 75, 76, 77, 78, 79, 80, 82, 83, 84, 86]
      src/reader.c:read_code_point: [89, 91, 92, 93, 94, 95, 97, 98, 99, 100, 101, 102, 103, 105, 106]
      src/reader.c:read_escape: [109, 111, 112, 113, 114, 115, 116, 117, 118, 119, 120, 121, 122, 123,
        124, 125, 126, 127, 128, 129, 130, 131, 132, 133, 134, 135, 136, 138, 139, 140]
      src/reader.c:read_character: [143, 145, 146, 147, 148, 149, 150, 151, 153, 154, 155, 156, 157, 158,
        159]
      src/reader.c:read_string: [162, 164, 165, 166, 167, 168, 169, 172]
      src/reader.c:skip_digits: [175, 177, 178, 179, 180, 181]
      src/reader.c:skip_number: [184, 186, 187, 188, 189, 190, 191, 194, 195, 196, 197, 198, 199, 201]
      src/reader.c:read_number: [204, 206, 207, 208, 211, 212, 213, 214, 216, 217, 218, 219, 221]
      src/reader.c:read_element: [224, 226, 227, 228, 229, 230]
      src/reader.c:read_member: [233, 235, 236, 237, 238, 239, 240, 242, 243, 244, 245, 246, 248, 249,
        250, 251, 252, 254, 257, 258, 259, 260, 261]
      src/reader.c:read_entries: [264, 266, 267, 268, 270, 271, 272, 273, 274, 275, 276, 277, 278, 279,
        [280, 281], 282, 284]
      src/reader.c:read_container: [287, 289, 290, 291, 294, 295, 296, 297, 298, 299, 301, 302]
      src/reader.c:read_value: [305, 307, 308, 310, 311, 312, 313, 314, 315, 316, 317, 318, 319, 320,
        321, 322, 324, 325]
      src/reader.c:sift_read: [328, 330, 331, 332, 334, 335, 336, 337, 338, 340, 341]
      src/reader.c:read_string_at: [344, 346, 347, 348, 349]
      src/reader.c:read_number_at: [352, 354, 355, 356, 357]
    src/regex.c:
      (file scope): [13, 14, 15, [17, 30], [33, 37], [39, 42], [44, 53], [55, 62], [64, 72], 74, [397,
          400], [403, 406], [408, 414]]
      src/regex.c:reject: [76, 78, 79, 80]
      src/regex.c:look: [83, 85]
      src/regex.c:take: [88, 90, 91, 92, 93, 94]
      src/regex.c:emit_at: [97, [99, 100], 101, 102, 103]
      src/regex.c:emit: [106, 108]
      src/regex.c:add_range: [111, [113, 114], 115]
      src/regex.c:take_class: [118, 120, 121, 123, 124, 125, 126, 127, 129, 130, 131, 132, 133, 135, 136,
        138, 139, 140, 141, 143]
      src/regex.c:take_literal: [146, 148, 149, 150, 151, 152, 153, 155, 156, 157, 158, 159, 160, 161,
        162, 163, 164, 165, 166, 167, 168, 171, 172]
      src/regex.c:compile_set: [175, 177, 178, 182, 183, 184, 185, 186, 187, 188, 189, 190, 191, 192,
        193, 195, 196]
      src/regex.c:compile_group: [199, 201, 202, 203, 204, 205, 207, 208, 209, 210, 211, 212, 213, 214,
        215, 216]
      src/regex.c:compile_atom: [219, [221, 227], 229, 230, 231, 232, 233, 234, 235, 236, 240, 241, 242,
        243, 245, 246, 248, 249, 250, 251, 252]
      src/regex.c:take_count: [255, 257, 258, 259, 260, 261, 262, 264]
      src/regex.c:take_bounds: [267, 269, 270, 271, 272, 273, 274, 275, 277, 278, 279, 280, 281]
      src/regex.c:emit_choice: [284, 286]
      src/regex.c:repeat: [289, 291, 292, 293, 294, 295, 297, 298, 299, 301, 302, 303, 304, 306, 307,
        309, 310, 311, 312]
      src/regex.c:compile_piece: [315, 317, 318, 319, 321, 322, 323, 324, 326, 327, 328, 329, 330, 331,
        332, 333, 334, 336]
      src/regex.c:compile_alternatives: [339, 341, 342, 344, 345, 346, 348, 349, 350, 351, 353, 354, 355,
        356, 357, 358, 359]
      src/regex.c:sift_regex_compile: [362, 364, 365, 366, 367, 368, 370, 371, 372, 373, 374, 375, 377,
        379, 380]
      src/regex.c:sift_regex_groups: [383, 385]
      src/regex.c:sift_regex_free: [388, 390, 391, 392, 393, 394]
      src/regex.c:holds: [416, 418, 419, 420, 421, 423, 424, 425]
      src/regex.c:schedule: [428, 430, 431, 432, 434, 435, 436, 437, 438, 439, 440, 441, 442, 443, 444,
        445, 446, 447, 448, 450, 451, 452, 453, 454, 455, 456, 457, 458, 459, 460]
      src/regex.c:lists: [464, 466, 467, 468, 469, 470, 472]
      src/regex.c:consumes: [475, 477, 478, 480, 481, 482, 483]
      src/regex.c:sift_regex_search: [[486, 487], 489, 490, 491, 492, 493, 494, 496, 497, 499, 500, 501,
        502, 504, 505, 506, 507, 508, 509, 510, 511, 512, 513, 515, 516, 519, 520, 521, 522, 525, 526,
        527, 528]
    src/support.c:
      (file scope): [10]
      src/support.c:out_of_memory: [12, 14, 15]
      src/support.c:sift_allocate: [18, 21, 22, 23, 24]
      src/support.c:sift_reserve: [27, 29, 30, 32, 33, 34, 35, 36, 38, 39, 40, 41, 42]
      src/support.c:extend: [45, 47, 48, 49, 50, 51]
      src/support.c:buffer_add: [54, 56, 57]
      src/support.c:buffer_add_char: [60, 62]
      src/support.c:buffer_add_text: [65, 67]
      src/support.c:buffer_add_repeated: [70, 72]
      src/support.c:buffer_truncate: [75, 77, 78, 79]
      src/support.c:buffer_take: [83, 85, 86, 87]
      src/support.c:buffer_take_string: [90, 92, 93, 94]
      src/support.c:buffer_free: [97, 99, 100]
      src/support.c:error_clear: [103, 105, 106]
      src/support.c:error_set: [109, 111, 112, 114, 115, 116, 117, 118, 119, 120, 121]
      src/support.c:error_locate: [124, 127, 128, 130, 131, 132, 133, 134, 135, 138]
    src/utf8.c:
      (file scope): [[7, 16], [19, 31]]
      src/utf8.c:utf8_decode: [33, 35, 36, 38, 39, 40, 41, 42, 43, 45, 46, 47, 48, 49, 51, 52, 53, 54,
        55, 56]
      src/utf8.c:utf8_encode: [59, 61, 62, 63, 65, 66, 67, 68]
      src/utf8.c:utf8_count: [72, 74, 75, 76, 77, 79]
      src/utf8.c:utf8_offset: [82, 84, 85, 87, 88, 89, 91]
      src/utf8.c:utf8_lower: [94, 96, 97, 98, 100]
      src/utf8.c:utf8_upper: [103, 106, 107, 109, 110, 111, 112, 114]
      src/utf8.c:utf8_find: [118, 120, 121, 122, 123, 124, 126]
    src/value.c:
      (file scope): [9, 10, 11, [13, 16], [18, 34], 36, 37, 38]
      src/value.c:create: [40, 42, 43, 44, 45]
      src/value.c:is_container: [48, 50]
      src/value.c:sift_null: [53, 55]
      src/value.c:sift_boolean: [58, 60]
      src/value.c:sift_number: [63, 65, 66, 67]
      src/value.c:sift_string: [70, 72, 73, 74, 75, 76, 77]
      src/value.c:value_from_text: [80, 82]
      src/value.c:sift_array: [85, 87]
      src/value.c:sift_object: [90, 92]
      src/value.c:sift_retain: [95, 97, 98, 99]
      src/value.c:sift_release: [102, 104, 105, 106, 107, 109, 110, 111, 112, 113, 114, 116, 117, 119]
      src/value.c:sift_copy: [122, 124, 125, 127, 128, 129, 130, 131, 133, 135]
      src/value.c:sift_type_of: [138, 140]
      src/value.c:sift_type_name: [143, 145, 146]
      src/value.c:sift_is_true: [149, 151, 152, 153]
      src/value.c:sift_number_of: [156, 158]
      src/value.c:sift_bytes_of: [161, 163]
      src/value.c:sift_size: [166, 168]
      src/value.c:sift_at: [171, 173, 174, 175]
      src/value.c:sift_key_at: [178, 180, 181, 182]
      src/value.c:insert_entry: [185, [187, 188], 189, 190, 191, 192]
      src/value.c:sift_insert: [195, 197, 198, 199, 201, 202]
      src/value.c:sift_append: [205, 207]
      src/value.c:sift_replace: [210, 212, 213, 214, 216, 217, 218]
      src/value.c:hash: [222, 224, 225, 226, 227, 229]
      src/value.c:index_member: [232, 234, 235, 236, 237, 238, 239]
      src/value.c:rebuild_index: [242, 244, 245, 246, 247, 248, 250, 251, 252, 253, 254, 255]
      src/value.c:has_key_at: [258, 260, 261]
      src/value.c:find_member: [264, 266, 267, 269, 270, 271, 272, 274, 277, 278, 279, 280, 281, 283]
      src/value.c:sift_get: [286, 288, 289]
      src/value.c:value_member: [292, 294]
      src/value.c:sift_set: [297, 299, 300, 301, 304, 305, 306, 307, 308, 311, 312, 313, 315]
      src/value.c:sift_remove_at: [318, 320, 321, 323, 324, 325, 326, 327, 328, 329, 330]
      src/value.c:sift_unset: [333, 335, 336]
      src/value.c:compare_keys: [339, 341]
      src/value.c:value_sorted_keys: [344, 346, 347, 348, 349, 350]
      src/value.c:compare_objects: [354, 356, 357, 358, 360, 361, 362, [363, 364], 366, 367, 368]
      src/value.c:sift_compare: [371, 373, 374, 376, 377, 378, 379, 380, 381, 382, 383, 384, 385, 386,
        387, 388, 389, 390, 391, 392, 393, 394, 396]
      src/value.c:sift_equal: [399, 401]
    src/writer.c:
      (file scope): [[10, 15], [17, 20], 22]
      src/writer.c:write_number: [24, 26, 27, 28, 29, 32, 33, 36, 37, 38, 39, 42]
      src/writer.c:write_unit: [45, 47, 48, 49]
      src/writer.c:write_character: [52, 54, 55, 56, 57, 58, 59, 60, 62, 63, 64]
      src/writer.c:write_string: [68, 70, 71, 73, 74, 75, 76, 77, 78, 79, 81, 82, 83, 85]
      src/writer.c:break_line: [88, 90, 91, 92, 93, 94]
      src/writer.c:write_on_one_line: [97, 99, 100, 101, 102, 103, 106, 107, 108, 109, 110, 111, 113,
        115, 116, 117, 118, 119]
      src/writer.c:write_array: [122, 124, 125, 127, 128, 129, 130, 131, 132, 133, 135, 136, 137, 138]
      src/writer.c:write_object: [141, 143, 145, 146, 147, 148, 149, 150, 151, 152, 153, 154, 156, 157,
        158, 159, 160]
      src/writer.c:write_value: [163, 165, 166, 167, 168, 169, 170, 171, 172, 173, 174, 175, 176, 177,
        178, 179, 180, 181, 182, 183]
      src/writer.c:sift_write: [187, 189, 190, 191, 192, 193]
