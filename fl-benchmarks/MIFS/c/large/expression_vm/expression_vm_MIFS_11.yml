format_version: '2.0'
input_files: expression_vm_MIFS_11.c
diff_file: expression_vm_MIFS_11.diff
tests_file: expression_vm_MIFS_11.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIFS
  category: large
  function: parse_operand
  lines: [158]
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
    failing_share: 0.35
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
    parse_operand: [158, 159, 160, 161, 162, 163, 164, 166, 167, 169, 170, 171]
    parse_unary: [176, 177, 179, 180, 181, 182, 183, 185, 186, 187, 188, 189, 190]
    parse_binary: [195, 196, 197, 199, 200, 201, 202, 203, 204, 205, 206, 207, 208, 210, 211, 212, 213,
      216]
    parse_expr: [221, 222, 224, 225, 226, 227, 228, 229, 230, 231, 232, 233, 234, 235, 236, 237, 238,
      240]
    parse_target: [245, 246, 248, 249, 250, 251, 252, 253, 254, 255]
    compile: [260, 262, 263, 264, 265, 266, 267, 268, 269, 270, 271, 273, 274, 276]
    power: [281, 282, 284, 285, 286, 287, 289]
    apply: [294, 296, 297, 298, 300, 301, 303, 304, 306, 307, 309, 310, 312, 313, 315, 316, 318, 319,
      321, 322, 324, 325, 327, 328, 330, 332, 333]
    execute: [338, 339, 340, 341, 343, 344, 345, 346, 347, 350, 351, 352, 354, 355, 356, 357, 359, 360,
      362, 363, 366, 367, 369, 370, 371, 372, 373, 375, 376, 378, 379, 380, 381, 383, 384, 386, 389, 390]
    evaluate: [395, 396, 398, 399, 400, 401]
former_blind_name: td08b33d1ed515c77
