format_version: '2.0'
input_files: text_editor_WPOS_6.c
diff_file: text_editor_WPOS_6.diff
tests_file: text_editor_WPOS_6.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WPOS
  category: large
  function: editor_read
  lines: [93]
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
  tells: []
  difficulty:
    failing_share: 0.055
    inputs: 200
  elements:
    locate: [67, 68, 69, 70, 72, 73]
    char_at: [77, 78, 79]
    editor_read: [83, 84, 85, 86, 87, 88, 90, 91, 93, 94]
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
    apply: [194, 195, 196, 197, 198, 199, 200]
    editor_undo: [204, 205, 207, 208, 209, 210, 211, 212, 214, 215]
    editor_redo: [219, 220, 222, 223, 224, 225, 227, 228, 229]
    is_blank: [233]
    line_start: [237, 238, 240]
    line_end: [244, 245, 247]
    word_boundary: [251, 252, 253, 254, 255, 256, 257, 259, 260, 262]
    adjacent_line: [266, 267, 268, 269, 270, 271, 273, 275, 276, 277, 279, 280, 282]
    current_column: [286, 287, 289]
    destination: [293, 295, 297, 300, 302, 304, 306]
    editor_open: [311, 312]
    editor_move: [316, 317, 318, 319, 321]
    editor_insert: [326, 327, 329, 330, 331]
    editor_delete: [335, 336, 337, 338, 340, 341, 343, 345, 346, 347]
    find_from: [351, 352, 353, 354, 355, 356, 358, 359, 362]
    editor_search: [366, 367, 368, 370, 371, 373, 374]
    editor_replace: [378, 379, 380, 381, 382, 383, 384, 386, 387, 389, 390, 391, 393]
    editor_wrap: [398, 399, 400, 401, 402, 403, 404, 405, 406, 407, 409, 410, 412, 413, 415, 416, 417,
      419, 420, 423]
former_blind_name: t5085d7065843950a
