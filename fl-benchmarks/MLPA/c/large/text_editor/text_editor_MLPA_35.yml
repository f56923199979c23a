format_version: '2.0'
input_files: text_editor_MLPA_35.c
diff_file: text_editor_MLPA_35.diff
tests_file: text_editor_MLPA_35.tests.json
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
  lines: [196]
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
  tells: ['clang:unused-parameter', unused-name]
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
    apply: [194, 195, 196]
    editor_undo: [200, 201, 203, 204, 205, 206, 207, 208, 210, 211]
    editor_redo: [215, 216, 218, 219, 220, 221, 223, 224, 225]
    is_blank: [229]
    line_start: [233, 234, 236]
    line_end: [240, 241, 243]
    word_boundary: [247, 248, 249, 250, 251, 252, 253, 255, 256, 258]
    adjacent_line: [262, 263, 264, 265, 266, 267, 269, 271, 272, 273, 275, 276, 278]
    current_column: [282, 283, 285]
    destination: [289, 291, 293, 296, 298, 300, 302]
    editor_open: [307, 308]
    editor_move: [312, 313, 314, 315, 317]
    editor_insert: [322, 323, 325, 326, 327]
    editor_delete: [331, 332, 333, 334, 336, 337, 339, 341, 342, 343]
    find_from: [347, 348, 349, 350, 351, 352, 354, 355, 358]
    editor_search: [362, 363, 364, 366, 367, 369, 370]
    editor_replace: [374, 375, 376, 377, 378, 379, 380, 382, 383, 385, 386, 387, 389]
    editor_wrap: [394, 395, 396, 397, 398, 399, 400, 401, 402, 403, 405, 406, 408, 409, 411, 412, 413,
      415, 416, 419]
former_blind_name: t4f730614ce701356
