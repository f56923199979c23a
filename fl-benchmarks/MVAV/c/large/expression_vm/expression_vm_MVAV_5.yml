format_version: '2.0'
input_files: expression_vm_MVAV_5.c
diff_file: expression_vm_MVAV_5.diff
tests_file: expression_vm_MVAV_5.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MVAV
  category: large
  function: parse_target
  lines: [254, 255]
  omission: true
  base:
    task: large/expression_vm.yml
    sha256: 3f567805a0c9808fa6055d1690550951a83442b59cc5a33ed0c4b782e5f3c29f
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
    failing_share: 0.285
    inputs: 200
  elements:
    digit_value: [55, 56, 57, 58, 59]
    lex_number: [64, 65, 66, 68, 69, 70, 72, 73, 74, 75, 76, 77, 78, 79, 80, 82, 83, 84]
    lex_symbol: [89, 90, 92, 93, 94, 95, 96, 97, 98, 101, 102, 103, 104]
    advance: [109, 110, 111, 112, 113, 114, 115, 116, 117, 118, 119, 120, 121, 123]
    accept: [129, 130, 131, 132]
    emit: [138, 139, 140]
    emit_jump: [145, 146, 147]
    land_jump: [152, 153]
    parse_operand: [158, 159, 160, 161, 162, 163, 164, 165, 166, 168, 169, 171, 172, 173]
    parse_unary: [178, 179, 181, 182, 183, 184, 185, 187, 188, 189, 190, 191, 192]
    parse_binary: [197, 198, 199, 201, 202, 203, 204, 205, 206, 207, 208, 209, 210, 212, 213, 214, 215,
      218]
    parse_expr: [223, 224, 226, 227, 228, 229, 230, 231, 232, 233, 234, 235, 236, 237, 238, 239, 240,
      242]
    parse_target: [247, 248, 250, 251, 252, 253, 254, 255, 256]
    compile: [261, 263, 264, 265, 266, 267, 268, 269, 270, 271, 272, 274, 275, 277]
    power: [282, 283, 285, 286, 287, 288, 290]
    apply: [295, 297, 298, 299, 301, 302, 304, 305, 307, 308, 310, 311, 313, 314, 316, 317, 319, 320,
      322, 323, 325, 326, 328, 329, 331, 333, 334]
    execute: [339, 340, 341, 342, 344, 345, 346, 347, 348, 351, 352, 353, 355, 356, 357, 358, 360, 361,
      363, 364, 367, 368, 370, 371, 372, 373, 374, 376, 377, 379, 380, 381, 382, 384, 385, 387, 390, 391]
    evaluate: [396, 397, 399, 400, 401, 402]
former_blind_name: t71d501228cb2477a
