format_version: '2.0'
input_files: text_editor_MLPA_34.c
diff_file: text_editor_MLPA_34.diff
tests_file: text_editor_MLPA_34.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MLPA
  category: large
  function: apply
  lines: [196, 197]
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
  tells: [unused-name]
  difficulty:
    failing_share: 0.505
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
    apply: [194, 195, 196, 197]
    editor_undo: [201, 202, 204, 205, 206, 207, 208, 209, 211, 212]
    editor_redo: [216, 217, 219, 220, 221, 222, 224, 225, 226]
    is_blank: [230]
    line_start: [234, 235, 237]
    line_end: [241, 242, 244]
    word_boundary: [248, 249, 250, 251, 252, 253, 254, 256, 257, 259]
    adjacent_line: [263, 264, 265, 266, 267, 268, 270, 272, 273, 274, 276, 277, 279]
    current_column: [283, 284, 286]
    destination: [290, 292, 294, 297, 299, 301, 303]
    editor_open: [308, 309]
    editor_move: [313, 314, 315, 316, 318]
    editor_insert: [323, 324, 326, 327, 328]
    editor_delete: [332, 333, 334, 335, 337, 338, 340, 342, 343, 344]
    find_from: [348, 349, 350, 351, 352, 353, 355, 356, 359]
    editor_search: [363, 364, 365, 367, 368, 370, 371]
    editor_replace: [375, 376, 377, 378, 379, 380, 381, 383, 384, 386, 387, 388, 390]
    editor_wrap: [395, 396, 397, 398, 399, 400, 401, 402, 403, 404, 406, 407, 409, 410, 412, 413, 414,
      416, 417, 420]
former_blind_name: t8ff2000bca19b962
