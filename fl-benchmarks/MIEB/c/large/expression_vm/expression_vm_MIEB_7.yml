format_version: '2.0'
input_files: expression_vm_MIEB_7.c
diff_file: expression_vm_MIEB_7.diff
tests_file: expression_vm_MIEB_7.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIEB
  category: large
  function: parse_binary
  lines: [204, 205]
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
  tells: ['clang:unused-variable', unused-name]
  difficulty:
    failing_share: 0.225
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
    parse_binary: [197, 198, 199, 201, 202, 203, 204, 205, 206, 207, 208, 210]
    parse_expr: [215, 216, 218, 219, 220, 221, 222, 223, 224, 225, 226, 227, 228, 229, 230, 231, 232,
      234]
    parse_target: [239, 240, 242, 243, 244, 245, 246, 247, 248, 249]
    compile: [254, 256, 257, 258, 259, 260, 261, 262, 263, 264, 265, 267, 268, 270]
    power: [275, 276, 278, 279, 280, 281, 283]
    apply: [288, 290, 291, 292, 294, 295, 297, 298, 300, 301, 303, 304, 306, 307, 309, 310, 312, 313,
      315, 316, 318, 319, 321, 322, 324, 326, 327]
    execute: [332, 333, 334, 335, 337, 338, 339, 340, 341, 344, 345, 346, 348, 349, 350, 351, 353, 354,
      356, 357, 360, 361, 363, 364, 365, 366, 367, 369, 370, 372, 373, 374, 375, 377, 378, 380, 383, 384]
    evaluate: [389, 390, 392, 393, 394, 395]
former_blind_name: tcc611c454248d436
