format_version: '2.0'
input_files: text_editor_MFC_10.c
diff_file: text_editor_MFC_10.diff
tests_file: text_editor_MFC_10.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MFC
  category: large
  function: apply
  lines: [199]
  omission: true
  base:
    task: large/text_editor.yml
    sha256: 16fddf079ccaf6eaf2d92e28ad8b59013899565ec29d3703a73e6a14883ac73e
  license: Apache-2.0
  oracle: assertion
  evidence:
    level: tested
    confirmed_by: [gcc, replay]
    tools:
      vfit: 0.1.0
      coccinelle: 1.1.1
      clang: 14.0.6
      gcc: 12.2.0
  undefined_behaviour: none
  labels: []
  tells: []
  difficulty:
    failing_share: 0.885
    inputs: 200
  elements:
    locate: [67, 68, 69, 70, 72, 73]
    char_at: [77, 78, 79]
    editor_read: [83, 84, 85, 86, 87, 88, 90, 91, 92, 94]
    load: [98, 99, 100, 101, 102]
    make_room: [106, 107, 109, 110, 111]
    insert_piece: [115, 116, 118, 119]
    split_at: [123, 124, 125, 126, 128, 129, [130, 131], 132]
    remove_text: [136, 137, 138, 139, 140, 142, 143]
    add_text: [147, 148, 149, 150, 151, 153, 155, 156, 157]
    place_cursor: [161, 162]
    splice_text: [167, 168, 170, 171, 173]
    history_at: [177]
    begin_step: [181, 182, 183, 185, 186, 187, 188, 189, 190]
    apply: [194, 195, 196, 197, 198, 199]
    editor_undo: [203, 204, 206, 207, 208, 209, 210, 211, 213, 214]
    editor_redo: [218, 219, 221, 222, 223, 224, 226, 227, 228]
    is_blank: [232]
    line_start: [236, 237, 239]
    line_end: [243, 244, 246]
    word_boundary: [250, 251, 252, 253, 254, 255, 256, 258, 259, 261]
    adjacent_line: [265, 266, 267, 268, 269, 270, 272, 274, 275, 276, 278, 279, 281]
    current_column: [285, 286, 288]
    destination: [292, 294, 296, 299, 301, 303, 305]
    editor_open: [310, 311]
    editor_move: [315, 316, 317, 318, 320]
    editor_insert: [325, 326, 328, 329, 330]
    editor_delete: [334, 335, 336, 337, 339, 340, 342, 344, 345, 346]
    find_from: [350, 351, 352, 353, 354, 355, 357, 358, 361]
    editor_search: [365, 366, 367, 369, 370, 372, 373]
    editor_replace: [377, 378, 379, 380, 381, 382, 383, 385, 386, 388, 389, 390, 392]
    editor_wrap: [397, 398, 399, 400, 401, 402, 403, 404, 405, 406, 408, 409, 411, 412, 414, 415, 416,
      418, 419, 422]
former_blind_name: t835c3c1b5445d5cc
