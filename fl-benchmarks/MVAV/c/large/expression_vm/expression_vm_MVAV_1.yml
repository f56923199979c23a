format_version: '2.0'
input_files: expression_vm_MVAV_1.c
diff_file: expression_vm_MVAV_1.diff
tests_file: expression_vm_MVAV_1.tests.json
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
  function: lex_number
  lines: [68, 69]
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
    failing_share: 0.385
    inputs: 200
  elements:
    digit_value: [55, 56, 57, 58, 59]
    lex_number: [64, 65, 66, 68, 69, 71, 72, 73, 74, 75, 76, 77, 78, 79, 81, 82, 83]
    lex_symbol: [88, 89, 91, 92, 93, 94, 95, 96, 97, 100, 101, 102, 103]
    advance: [108, 109, 110, 111, 112, 113, 114, 115, 116, 117, 118, 119, 120, 122]
    accept: [128, 129, 130, 131]
    emit: [137, 138, 139]
    emit_jump: [144, 145, 146]
    land_jump: [151, 152]
    parse_operand: [157, 158, 159, 160, 161, 162, 163, 164, 165, 167, 168, 170, 171, 172]
    parse_unary: [177, 178, 180, 181, 182, 183, 184, 186, 187, 188, 189, 190, 191]
    parse_binary: [196, 197, 198, 200, 201, 202, 203, 204, 205, 206, 207, 208, 209, 211, 212, 213, 214,
      217]
    parse_expr: [222, 223, 225, 226, 227, 228, 229, 230, 231, 232, 233, 234, 235, 236, 237, 238, 239,
      241]
    parse_target: [246, 247, 249, 250, 251, 252, 253, 254, 255, 256]
    compile: [261, 263, 264, 265, 266, 267, 268, 269, 270, 271, 272, 274, 275, 277]
    power: [282, 283, 285, 286, 287, 288, 290]
    apply: [295, 297, 298, 299, 301, 302, 304, 305, 307, 308, 310, 311, 313, 314, 316, 317, 319, 320,
      322, 323, 325, 326, 328, 329, 331, 333, 334]
    execute: [339, 340, 341, 342, 344, 345, 346, 347, 348, 351, 352, 353, 355, 356, 357, 358, 360, 361,
      363, 364, 367, 368, 370, 371, 372, 373, 374, 376, 377, 379, 380, 381, 382, 384, 385, 387, 390, 391]
    evaluate: [396, 397, 399, 400, 401, 402]
former_blind_name: t31bac09c51d3f91e
