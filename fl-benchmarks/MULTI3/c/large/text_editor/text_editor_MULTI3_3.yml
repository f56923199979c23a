format_version: '2.0'
input_files: text_editor_MULTI3_3.c
diff_file: text_editor_MULTI3_3.diff
tests_file: text_editor_MULTI3_3.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI3
  category: large
  function: locate
  lines: [69, 167, 364, 365, 367]
  faults:
  - type: WOPR
    made_by: coccinelle
    lines: [69]
  - type: MIFS
    made_by: coccinelle
    lines: [167]
  - type: MIA
    made_by: coccinelle
    lines: [364, 365, 367]
  omission: false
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
  tells: ['clang:deadcode.DeadStores', 'clang:unreachable-code', 'clang:unused-function', 'clang:unused-parameter',
    unused-name]
  difficulty:
    failing_share: 0.82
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
    splice_text: [167, 168, 170]
    history_at: [174]
    begin_step: [178, 179, 180, 182, 183, 184, 185, 186, 187]
    apply: [191, 192, 193, 194, 195, 196, 197]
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
    editor_search: [363, 364, 365, 367, 368, 369]
    editor_replace: [373, 374, 375, 376, 377, 378, 379, 381, 382, 384, 385, 386, 388]
    editor_wrap: [393, 394, 395, 396, 397, 398, 399, 400, 401, 402, 404, 405, 407, 408, 410, 411, 412,
      414, 415, 418]
former_blind_name: t9c86146ade9d3706
