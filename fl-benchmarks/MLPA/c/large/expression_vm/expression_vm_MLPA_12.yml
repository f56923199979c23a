format_version: '2.0'
input_files: expression_vm_MLPA_12.c
diff_file: expression_vm_MLPA_12.diff
tests_file: expression_vm_MLPA_12.tests.json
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
  function: parse_binary
  lines: [205, 206]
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
  undefined_behaviour: uninitialized
  labels: []
  tells: ['clang:uninitialized', unused-name]
  difficulty:
    failing_share: 0.55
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
    parse_binary: [197, 198, 199, 201, 202, 203, 204, 205, 206, 207, 209, 210, 211, 212, 215]
    parse_expr: [220, 221, 223, 224, 225, 226, 227, 228, 229, 230, 231, 232, 233, 234, 235, 236, 237,
      239]
    parse_target: [244, 245, 247, 248, 249, 250, 251, 252, 253, 254]
    compile: [259, 261, 262, 263, 264, 265, 266, 267, 268, 269, 270, 272, 273, 275]
    power: [280, 281, 283, 284, 285, 286, 288]
    apply: [293, 295, 296, 297, 299, 300, 302, 303, 305, 306, 308, 309, 311, 312, 314, 315, 317, 318,
      320, 321, 323, 324, 326, 327, 329, 331, 332]
    execute: [337, 338, 339, 340, 342, 343, 344, 345, 346, 349, 350, 351, 353, 354, 355, 356, 358, 359,
      361, 362, 365, 366, 368, 369, 370, 371, 372, 374, 375, 377, 378, 379, 380, 382, 383, 385, 388, 389]
    evaluate: [394, 395, 397, 398, 399, 400]
former_blind_name: tcc5f6da88486a8a0
