format_version: '2.0'
input_files: text_editor_MLPA_7.c
diff_file: text_editor_MLPA_7.diff
tests_file: text_editor_MLPA_7.tests.json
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
  function: load
  lines: [98, 99]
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
    failing_share: 0.905
    inputs: 200
  elements:
    locate: [67, 68, 69, 70, 72, 73]
    char_at: [77, 78, 79]
    editor_read: [83, 84, 85, 86, 87, 88, 90, 91, 92, 94]
    load: [98, 99, 100]
    make_room: [104, 105, 107, 108, 109]
    insert_piece: [113, 114, 116, 117]
    split_at: [121, 122, 123, 124, 126, 127, [128, 129], 130]
    remove_text: [134, 135, 136, 137, 138, 140, 141]
    add_text: [145, 146, 147, 148, 149, 151, 153, 154, 155]
    place_cursor: [159, 160]
    splice_text: [165, 166, 168, 169, 171]
    history_at: [175]
    begin_step: [179, 180, 181, 183, 184, 185, 186, 187, 188]
    apply: [192, 193, 194, 195, 196, 197, 198]
    editor_undo: [202, 203, 205, 206, 207, 208, 209, 210, 212, 213]
    editor_redo: [217, 218, 220, 221, 222, 223, 225, 226, 227]
    is_blank: [231]
    line_start: [235, 236, 238]
    line_end: [242, 243, 245]
    word_boundary: [249, 250, 251, 252, 253, 254, 255, 257, 258, 260]
    adjacent_line: [264, 265, 266, 267, 268, 269, 271, 273, 274, 275, 277, 278, 280]
    current_column: [284, 285, 287]
    destination: [291, 293, 295, 298, 300, 302, 304]
    editor_open: [309, 310]
    editor_move: [314, 315, 316, 317, 319]
    editor_insert: [324, 325, 327, 328, 329]
    editor_delete: [333, 334, 335, 336, 338, 339, 341, 343, 344, 345]
    find_from: [349, 350, 351, 352, 353, 354, 356, 357, 360]
    editor_search: [364, 365, 366, 368, 369, 371, 372]
    editor_replace: [376, 377, 378, 379, 380, 381, 382, 384, 385, 387, 388, 389, 391]
    editor_wrap: [396, 397, 398, 399, 400, 401, 402, 403, 404, 405, 407, 408, 410, 411, 413, 414, 415,
      417, 418, 421]
former_blind_name: tc7c3a9aed90af9de
