format_version: '2.0'
diff_file: larder_MLPA_6019011791.diff
tests_file: larder_MLPA_6019011791.tests.json
project:
  file: ../../../../projects/larder.yml
  changed: src/database.c
  sources:
    include/larder.h:
      lines: 276
      sha256: e90b35aabc1095468d3c521a9d6cd5c4e75eb20c9c2f743eeda55af2baa2f5c5
    src/common.c:
      lines: 166
      sha256: af9ff772cedc03509fb2b66024e1df26d9883a140afd40349b508371c72ef0c3
    src/cursor.c:
      lines: 311
      sha256: 21e7c90b9c27e8ec01621917a4c2b28379bbf1d3ffc43085e9269a4c25967fe9
    src/database.c:
      lines: 320
      sha256: 241723180f564089afaf86256bbbfffcc9451f1208c382da4bef4399443b5781
    src/file_storage.c:
      lines: 150
      sha256: 4ca2d777ee7f25f148b8ddae1a7094cc2ff4fa5a55983ea966963523882a150c
    src/integrity.c:
      lines: 256
      sha256: 25622cb912d3dbc3908512774293e977dce546a0f6970a864079ca4f3707195b
    src/internal.h:
      lines: 238
      sha256: 7b2caa51e5169c3d05b652139e4875af1c1ecfe11507fd83bc9f450f602b9a05
    src/log.c:
      lines: 225
      sha256: ab616554f97824a629c1a87c3e7653dca0d82ccfd8b37b33f57440518eda3b1f
    src/memory_storage.c:
      lines: 170
      sha256: c00163cce35a275555ced2ee46c328b0407d506ecc693a1bf4170c151e89a370
    src/node.c:
      lines: 289
      sha256: ed4448d3ce743ff8034f5365f029190579f3801bb06a7d40b0172162c6ec926b
    src/pager.c:
      lines: 363
      sha256: 2dcf135c05b1603dbeadbab30b5bf1882160172ad501ac2c36983f345399bb0a
    src/space.c:
      lines: 180
      sha256: b5736a7a9cf5ba5f29ba73a08f1241ebbcad128ce52f253292d7508efe5935e6
    src/tree.c:
      lines: 393
      sha256: c9129362367cc4df00876812e15328a3b314ed9492dff0f7b8f6f5a6b90ed490
    src/tuple.c:
      lines: 252
      sha256: a570192cb2f9eee25d746d5b326af04759eac052654e8b7cd6b36e49ca9d0abc
fault:
  format_version: 3
  kind: project
  made_by: coccinelle
  type: MLPA
  category: larder
  function: src/database.c:larder_commit
  lines: [269]
  omission: true
  base:
    task: larder/src/database.c
    sha256: 241723180f564089afaf86256bbbfffcc9451f1208c382da4bef4399443b5781
  license: Apache-2.0
  evidence:
    level: tested
    confirmed_by: [tests]
    tools:
      vfit: 0.1.0
      clang: 14.0.6
  labels: []
  difficulty:
    failing_share: 0.0103
    inputs: 194
  elements:
    include/larder.h:
      (file scope): [8, 14, 15, 16, 17, [19, 35], 37, [40, 44], [47, 52], 54, 55, 56, 57, 62, [63, 72],
        [74, 78], 81, 83, 84, 89, 90, 91, 95, 96, [99, 105], [107, 117], [119, 124], [127, 128], [130,
          131], 133, 134, 135, 138, [140, 141], 142, 144, 146, 147, 148, 150, 152, 156, [158, 165], [
          167, 172], [174, 178], [180, 185], 188, 194, 195, 196, 197, 198, 199, 200, 202, 203, [205, 206],
        [207, 208], [213, 220], [222, 233], 236, [241, 242], [246, 257], [259, 268], 270, [273, 274]]
    src/common.c:
      (file scope): [6, [8, 24], [27, 33]]
      src/common.c:larder_status_describe: [35, 37, 39, 41]
      src/common.c:larder_load_uint16: [44, 46]
      src/common.c:larder_load_uint32: [49, 51]
      src/common.c:larder_store_uint16: [54, 56, 57]
      src/common.c:larder_store_uint32: [60, 62, 63]
      src/common.c:larder_crc32: [66, 68, 69, 71, 73, 74, 75, 77]
      src/common.c:larder_page_size_is_valid: [80, [82, 83]]
      src/common.c:larder_slice_is_valid: [86, 88]
      src/common.c:larder_slice_from_string: [91, 93]
      src/common.c:larder_slice_from_buffer: [96, 98]
      src/common.c:larder_slice_compare: [101, 103, 104, 106, 108, 110]
      src/common.c:larder_buffer_reserve: [113, 115, 117, 119, 121, 122, 124, 126, 127, 128, 129, 130]
      src/common.c:larder_buffer_append: [133, 135, 137, 138, 139, 140, 142]
      src/common.c:larder_buffer_assign: [145, 147, 148]
      src/common.c:larder_buffer_release: [151, 153, 155, 156]
      src/common.c:larder_storage_destroy: [160, 162, 164]
    src/cursor.c:
      (file scope): [[9, 13], [15, 22]]
      src/cursor.c:check_cursor: [24, 26, 27]
      src/cursor.c:is_path_current: [30, 32]
      src/cursor.c:enter_subtree: [36, 38, 39, 41, 43, 45, 46, 48, 49, 50, 51, 52, 53, 54, 56]
      src/cursor.c:is_exhausted: [59, 61]
      src/cursor.c:land_on_entry: [65, 67, 68, 69, 71, 73, 75, 77, 79, 80, 82, 83, 84, 85, 86, 88, 90,
        92, 93, 94, 95]
      src/cursor.c:start_walk: [98, 100, 102, 103, 104, 105, 106, 107]
      src/cursor.c:continue_walk: [110, 112, 113, 115, [117, 119], 121, 122, 124, 126]
      src/cursor.c:larder_cursor_open: [129, 131, 132, 134, 135, 136, 137, 138]
      src/cursor.c:larder_cursor_close: [141, 143, 145, 146, 147]
      src/cursor.c:larder_cursor_first: [151, 153]
      src/cursor.c:larder_cursor_last: [156, 158]
      src/cursor.c:larder_cursor_next: [161, 163]
      src/cursor.c:larder_cursor_previous: [166, 168]
      src/cursor.c:larder_cursor_seek: [171, 173, 175, 176, 177, 178, 180, 182, 184, 186, 187, 188, 189,
        190, 191, 192, 193, 194, 195]
      src/cursor.c:larder_cursor_get_key: [199, 201, 202, 203, 204]
      src/cursor.c:larder_cursor_get_value: [207, 209, 210, 211, 213, 215, 217]
      src/cursor.c:is_valid_bound: [220, 222]
      src/cursor.c:start_at_bound: [[225, 226], [228, 232], 234, 236, 238]
      src/cursor.c:has_passed_bound: [241, 243, 245, 248, 249, 251, 253]
      src/cursor.c:larder_scan: [[256, 257], 259, 260, 261, 263, 264, 265, 267, 268, 269, 270, 271, 273,
        [274, 275], 277, 279, 283, 284, 285]
      src/cursor.c:larder_scan_prefix: [[288, 289], 291, 292, 294, 295, 298, 300, 302, 304, 305, 308,
        309, 310]
    src/database.c:
      (file scope): [5, 6, 7, 8, [10, 15]]
      src/database.c:value_or_default: [17, 19]
      src/database.c:resolve_options: [22, 24, 25, 26, [27, 28], 29, 31, 32, 33]
      src/database.c:forget_savepoints_after: [36, 38, 40, 41, 42]
      src/database.c:abandon_transaction: [46, 48, 49, 50]
      src/database.c:commit_or_abandon: [53, 55, 57, 59, 60, 62, 63, 64]
      src/database.c:conclude_change: [68, 70, 72, 74, 76, 78, 80, 82]
      src/database.c:locate_key: [[85, 86], 88, 89, 90]
      src/database.c:find_savepoint: [[93, 94], [96, 97], 99, 101, 102, 105]
      src/database.c:larder_database_check_usable: [108, 110, 111, 112, 113]
      src/database.c:larder_open: [[116, 117], 119, 120, 122, 123, 124, 125, 127, 128, [129, 130], 131,
        132, 135, 136, 137]
      src/database.c:larder_open_path: [[140, 141], 143, 144, 145, 146, 148, 149, 150, 151, 152, 153,
        154, 155, 158, 160, 161, 163, 164]
      src/database.c:larder_close: [167, 169, 171, 173, 175, 176, 177, 178, 180, 181, 183, 184]
      src/database.c:larder_checkpoint: [187, 189, 190, 191]
      src/database.c:larder_get_statistics: [194, 196, 197, 199, 200, 201, 202, 203, 204, 205, 206, 207,
        208]
      src/database.c:larder_get: [211, 213, 214, 216, 217, 218]
      src/database.c:larder_put: [[221, 222], 224, 225, 227, 228, [229, 230], 231, 233, 235, 236, 237,
        238, 239, 240, 241, 242, 243, 244, 246]
      src/database.c:larder_delete: [249, 251, 252, 254, 255, 256]
      src/database.c:larder_begin: [259, 261, 262, 263, 264]
      src/database.c:larder_commit: [267, 269]
      src/database.c:larder_rollback: [272, 274, 275, 276, 277]
      src/database.c:larder_savepoint_create: [280, 282, 284, 285, 286, 287, 289, 290, 292, 293, 294,
        295, 296, 297]
      src/database.c:larder_savepoint_rollback: [300, 302, 304, 305, 306, 307, 308, 309]
      src/database.c:larder_savepoint_release: [312, 314, 316, 317, 318, 319]
    src/file_storage.c:
      (file scope): [1, 2, 15, [17, 21]]
      src/file_storage.c:descriptor_of: [23, 25]
      src/file_storage.c:status_from_errno: [28, 30, 32, 33, 34, 35, 36, 37, 38, 39]
      src/file_storage.c:file_read: [43, 45, 47, [49, 50], 51, 53, 55, 56, 58]
      src/file_storage.c:file_write: [[61, 62], 64, 66, 68, 69, 71, 72, 74, 75, 76, 77, 79]
      src/file_storage.c:file_resize: [82, 84]
      src/file_storage.c:file_synchronize: [87, 89]
      src/file_storage.c:file_get_size: [92, 94, 96, 97, 98]
      src/file_storage.c:file_destroy: [101, 103, 104]
      src/file_storage.c:synchronize_parent_directory: [108, 110, 111, 112, 113, 114, 117, 118, 119]
      src/file_storage.c:larder_file_storage_adopt: [122, 124, 125, 127, 128, [129, 130], 131, 132, 133]
      src/file_storage.c:larder_file_storage_open: [136, 138, 140, 141, 142, 143, 144, 145, 148, 149]
    src/integrity.c:
      (file scope): [[10, 17]]
      src/integrity.c:report_problem: [19, 21, 22, 24]
      src/integrity.c:claim_page: [28, 30, 32, 33, 35, 37, 38, 40, 41]
      src/integrity.c:pass_over_if_malformed: [44, 46, 48, 49, 51]
      src/integrity.c:check_overflow_chain: [54, 56, 57, 59, 61, [62, 63], 65, 67, 69, 70, 71, 72, 74,
        76, 78]
      src/integrity.c:are_keys_in_order: [[82, 83], 85, 86, 88, 90, 92, 94, 95, 97, 99, 101]
      src/integrity.c:check_leaf: [104, 106, 107, 109, 110, 111, 113, 115, 117, 119, 121, 122, 124, 127]
      src/integrity.c:copy_node: [131, 133, 135, 136, 137, 139, 141, 142, 143]
      src/integrity.c:check_subtree: [[146, 147], 149, 150, 151, 153, 155, 156, 158, 160, 162, 163, 165,
        167, 169, 170, 173, 174, 175, 177, 178, 179, 180, 182, 185, 186]
      src/integrity.c:check_free_list: [189, 191, 193, 195, [196, 197], 199, 201, 204, 205, 206, 208,
        210, 211, 212, 214]
      src/integrity.c:larder_check_integrity: [[217, 218], 220, 222, 223, 224, 226, [227, 228], 229, 231,
        233, 235, 236, 238, 240, 243, 245, 247, 249, 251, 254, 255]
    src/internal.h:
      (file scope): [3, [7, 15], [18, 26], 28, 29, 32, 33, 34, 35, 39, 40, 41, 42, 43, 44, 45, 46, 47,
        48, 52, 53, [56, 65], 67, 68, 69, 70, [71, 72], 73, 74, [79, 85], [87, 98], [100, 107], [109,
          113], [115, 130], [133, 134], 135, 137, [138, 139], 140, 141, 142, 143, 144, 149, 150, 151,
        [153, 154], 155, 156, 157, [158, 159], 160, 164, 165, [167, 174], 176, 177, [178, 179], 180, 181,
        182, 183, 184, 185, 186, 187, 188, 189, 190, 191, [195, 200], [203, 207], 209, [211, 212], [213,
          214], 215, [219, 224], [226, 234], 236]
    src/log.c:
      (file scope): [14, 15, 16, 17, 18, 19, 20, 21, 22, [25, 30]]
      src/log.c:record_of: [32, 34]
      src/log.c:frame_size: [37, 39]
      src/log.c:frame_offset: [42, 44]
      src/log.c:checksum_of_next_frame: [47, 49, 51]
      src/log.c:index_next_frame: [54, 56, 57, 59, 60, 61, 62, 63]
      src/log.c:encode_log_header: [66, 68, 69, 70]
      src/log.c:index_intact_frames: [74, 76, 78, 79, 80, 82, 83, 84, 86, 88, 89, 91, 94]
      src/log.c:larder_log_open: [97, 99, 100, 101, 103, 104, 105, 107, 109, 111, 112, [113, 114], 116,
        118, 119, 120, 123]
      src/log.c:larder_log_close: [126, 128, 129]
      src/log.c:larder_log_find_frame: [132, 134, 136, 138, 140]
      src/log.c:larder_log_read_frame: [143, 145, [146, 147]]
      src/log.c:larder_log_append: [[150, 151], 153, 154, 156, 158, 159, 160, 163, 164, 165, 166, 167,
        168, 169, 171, 172, 173, 175, 176, 178]
      src/log.c:larder_log_rewind: [181, 183, 185, 186, 188, 189, 190]
      src/log.c:larder_log_checkpoint: [194, 196, 198, 199, 200, 202, 205, 207, 208, 210, 212, [213, 214],
        217, 220, 221, 222, 223, 224]
    src/memory_storage.c:
      (file scope): [7, [9, 14], [16, 23]]
      src/memory_storage.c:count_operation: [25, 27, 29, 31, 35, 38]
      src/memory_storage.c:set_content_size: [41, 43, 44, 46, 47, 49, 50]
      src/memory_storage.c:memory_read: [53, 55, 56, 58, 59, 60, 62, 64]
      src/memory_storage.c:memory_write: [[67, 68], 70, 72, 73, 75, 76, 77, 79, 81, 83, 85]
      src/memory_storage.c:memory_resize: [88, 90, 92, 93]
      src/memory_storage.c:memory_synchronize: [96, 98, 100, 102, 103]
      src/memory_storage.c:memory_get_size: [106, 108, 110, 111, 112]
      src/memory_storage.c:memory_destroy: [115, 117, 119, 120, 121]
      src/memory_storage.c:is_memory_storage: [124, 126]
      src/memory_storage.c:larder_memory_storage_create: [129, 131, 133, 134, [135, 136], 137, 138]
      src/memory_storage.c:larder_memory_storage_crash_after: [141, 143, 145, 146, 147, 148, 149]
      src/memory_storage.c:larder_memory_storage_restart: [152, 154, 156, 157, 159, [160, 161], 162, 163,
        164, 165, 166, 168, 169]
    src/node.c:
      (file scope): [16, 17, 18, 19, 20, 23]
      src/node.c:maximum_cell_size: [25, 27]
      src/node.c:slot_position: [30, 32]
      src/node.c:cell_offset: [35, 37]
      src/node.c:content_start: [40, 42]
      src/node.c:set_extent: [45, 47, 48, 49]
      src/node.c:larder_cell_maximum_key_size: [52, 54]
      src/node.c:larder_cell_value_fits: [57, 59]
      src/node.c:larder_cell_encode: [[62, 63], 65, 67, 68, 69, 70, 71]
      src/node.c:measure_cell: [75, 77, 78, 80, 82, 84, 86, 88]
      src/node.c:cell_key: [91, 93]
      src/node.c:larder_cell_decode: [96, 98, 99, 100, 102, 104, 105, 107, 108, 110, 114, 116]
      src/node.c:verify_node: [120, 122, 123, 124, 125, [127, 128], 129, 131, 132, 134, 136, [137, 138],
        139, 140, 141, 143, 145, 147, 148, 150, 151, 152, 154]
      src/node.c:larder_node_acquire: [157, 159, 161, 162, 164, 165, 167, 168, 169]
      src/node.c:larder_node_clear: [172, 174, 175, 176]
      src/node.c:larder_node_is_leaf: [179, 181]
      src/node.c:larder_node_cell_count: [184, 186]
      src/node.c:larder_node_free_space: [189, 191]
      src/node.c:larder_node_cell: [194, 196]
      src/node.c:child_position: [199, 201, 203, 205]
      src/node.c:larder_node_child: [208, 210]
      src/node.c:larder_node_set_child: [213, 215, 216]
      src/node.c:larder_node_search: [220, 222, 223, 225, 227, 228, 229, 231, 233, 234, 236, 238, 242,
        245, 246]
      src/node.c:larder_node_insert: [249, 251, 253, 254, 256, 257, 258, 259, 260, 261, 262]
      src/node.c:larder_node_remove: [265, 267, 269, 271, 272, 273, 274, 275, 276, 278, 280, 281, [283,
          284], 287, 288]
    src/pager.c:
      (file scope): [10, 11, 12, [14, 26]]
      src/pager.c:encode_header: [28, 30, 32, 33, 34, 35, 36, 37, 38, 39, 40, [41, 42]]
      src/pager.c:decode_header: [45, 47, 48, 49, 51, 52, 53, 55, 56, 57, 58, 59, [60, 61], 63, 64, 65,
        66, 67]
      src/pager.c:read_newest_image: [[70, 71], 73, 75, 77, [79, 80]]
      src/pager.c:bucket_of: [83, 85]
      src/pager.c:find_cached_page: [88, 90, 92, 94, 96]
      src/pager.c:unlink_from_recency_list: [99, 101, 103, 107, 109, 111, 115]
      src/pager.c:link_as_newest: [119, 121, 122, 123, 125, 129, 131]
      src/pager.c:discard_page: [134, 136, 138, 140, 142, 143, 144, 145]
      src/pager.c:flush_page: [148, 150, 152, 153, 155]
      src/pager.c:evict_oldest_page: [158, 160, 162, 164, 166, 167, 168, 169]
      src/pager.c:add_zeroed_page: [172, 174, 176, 179, 180, 181, 182, 183, 184, 185, 186, 187, 188]
      src/pager.c:larder_pager_acquire: [191, 193, 195, 196, 198, 199, 200, 204, 205, 206, 207, 209, 210,
        213, 214, 215]
      src/pager.c:larder_pager_acquire_blank: [[218, 219], 221, 223, 224, 227, 228, 230, 231, 232, 233,
        234, 235]
      src/pager.c:larder_pager_release: [238, 240, 242]
      src/pager.c:larder_pager_take_snapshot: [246, 248, 250, 252, 253, 254]
      src/pager.c:larder_pager_restore: [257, 259, 261, 263, [264, 265], 267, 269, 271, 272, 273]
      src/pager.c:larder_pager_commit: [276, 278, 280, 281, 283, 286, 287, 288, [289, 290], 291, 292,
        295, 296, 299, 300, 301, 304, 306]
      src/pager.c:larder_pager_checkpoint: [309, 311, 313, 315, 316, 318, 319]
      src/pager.c:larder_pager_open: [[322, 323], 325, 326, 328, 329, 330, 331, 332, 333, 334, 336, 337,
        338, 340, 341, 342, 343, 345, 346, 348, 349, [350, 351], 352]
      src/pager.c:larder_pager_close: [355, 357, 359, 361, 362]
    src/space.c:
      src/space.c:chain_capacity: [13, 15, 17]
      src/space.c:chain_count: [20, 22]
      src/space.c:set_chain_count: [25, 27, 28]
      src/space.c:trunk_entry: [31, 33]
      src/space.c:larder_chain_acquire: [[36, 37], 39, 41, 42, 44, 45, 47, 48]
      src/space.c:larder_space_allocate: [51, 53, 54, 55, 57, 59, 60, 61, 64, 65, 66, 67, 69, 70, 74,
        76, 77, 78]
      src/space.c:larder_space_free: [81, 83, 84, 86, 87, [89, 90], 91, 92, 94, 95, 96, 97, 99, 102, 103,
        104, 105, 106]
      src/space.c:larder_overflow_write: [109, 111, 112, 113, 115, 117, 118, 120, 121, [122, 123], 124,
        126, 130, 131, 133, 137, 138]
      src/space.c:larder_overflow_read: [[141, 142], 144, 146, 147, 149, 152, 153, [154, 155], 156, 157,
        158, 160, 161]
      src/space.c:larder_overflow_free: [164, 166, 168, 170, 172, 173, 174, 175, 176, 177, 179]
    src/tree.c:
      (file scope): [8, 10, [13, 18]]
      src/tree.c:node_capacity: [20, 22]
      src/tree.c:sequence_space: [25, 27]
      src/tree.c:append_cell: [30, 32, 33]
      src/tree.c:append_node_cells: [[36, 37], 39, 41, 43, 44]
      src/tree.c:fill_with_remainder: [[48, 49], 51, 53, 54, 56, 57, 58, 60, 61]
      src/tree.c:shortest_separator: [65, 67, 68, 69, 71, 73, 75]
      src/tree.c:distribute_cells: [[79, 80], 82, 83, 84, 85, 86, 87, 89, 90, 92, 93, 94, 95, 98, 100,
        105, 106, 107, 109, 110]
      src/tree.c:split_node: [[114, 115], 117, 118, 119, 121, 122, 123, 124, 125, 126, 127, 130, 131,
        132]
      src/tree.c:create_root: [[135, 136], 138, 140, 141, 142, 143, 144, 145, 146]
      src/tree.c:insert_cell: [150, 152, 154, 156, 157, 159, 160, 162, 164, [165, 167], 168, 169, 171,
        [174, 175]]
      src/tree.c:rebalance_children: [182, 184, 185, 186, 187, 188, 189, 190, 191, 193, 195, 197, 198,
        [199, 200], 201, 203, 204, 207, 208, 210, 211, 212, 214, 215, 217, 218, 220, 221, 225, 226, 230,
        231, 232, 233, 234, 236]
      src/tree.c:repair_underfull_nodes: [239, 241, 242, 244, 246, 248, 249, 250, 251, 252, 253, 255,
        257, 259, 263, 264, 265, [267, 268], 270, 271]
      src/tree.c:acquire_entry: [[274, 275], 277, 279, 280, 281, 282]
      src/tree.c:remove_entry: [285, 287, 288, 290, 291, 292, 293, 294, 295]
      src/tree.c:larder_tree_find: [298, 300, 301, 303, 304, 305, 307, 309, 310, 312, 313, 314, 315, 316,
        317, 319, 324, 325, 327, 329]
      src/tree.c:larder_tree_read: [[332, 333], 335, 336, 337, 339, 340, 342, 344, 346, 348, 350, 354,
        355]
      src/tree.c:larder_tree_store: [[358, 359], 361, 362, 363, 364, 366, 367, 370, 372, 374, 375, 376,
        377, 379, 380, 381, 384, 385]
      src/tree.c:larder_tree_erase: [388, 390, 391, 392]
    src/tuple.c:
      (file scope): [[11, 22], 25, 26, 27, 29, 31, [33, 38]]
      src/tuple.c:append_tagged: [[40, 41], 43, 45, 47, 48, 50]
      src/tuple.c:significant_byte_count: [53, 55, 57, 59, 61]
      src/tuple.c:append_integer: [64, 66, 67, 69, 71, 73]
      src/tuple.c:append_real: [76, 78, 80, 81, 83, 86, 87]
      src/tuple.c:append_string: [90, 92, 94, 95, 96, 98, 99, 101]
      src/tuple.c:append_ascending: [104, 106, 108, 109, 110, 111, 112, 113, 114, 115, 116, 117, 118,
        119]
      src/tuple.c:larder_tuple_append: [123, 125, 127, 128, 129, 131, 132, 134, 136, 138, 141]
      src/tuple.c:read_byte: [144, 146, 147, 148]
      src/tuple.c:read_body: [[151, 152], 154, 155, 157, 158, 159, 161]
      src/tuple.c:read_integer: [164, 166, 167, 168, 170, 172, 173, 174, 175]
      src/tuple.c:read_real: [178, 180, 182, 183, 184, 185, 186]
      src/tuple.c:read_string: [189, 191, 192, 194, 195, 197, 198, 200, 201, 203, 204, 206, 208]
      src/tuple.c:larder_tuple_read: [[212, 213], 215, 217, 218, 219, 221, 222, 223, 224, 226, 228, 229,
        230, 231, 232, 233, 234, 235, 236, 237, 238, 239, 240, 241, 242, 243, 244, 245, 246, 247, 248,
        250, 251]
