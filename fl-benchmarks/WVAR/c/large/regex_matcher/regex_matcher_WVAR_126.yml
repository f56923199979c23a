format_version: '2.0'
input_files: regex_matcher_WVAR_126.c
diff_file: regex_matcher_WVAR_126.diff
tests_file: regex_matcher_WVAR_126.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WVAR
  category: large
  function: class
  lines: [162]
  omission: false
  base:
    task: large/regex_matcher.yml
    sha256: dda908b7930cc9122418d47b11352a9e3dff44b8be5b12d74bdd3cbd91d57e13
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
    failing_share: 0.645
    inputs: 200
  elements:
    fail: [61, 62, 63]
    eat: [69, 70, 71, 72]
    bit: [78, 79, 80]
    inst: [86, 88, 89, 90, 92, 93, 94, 95, 96]
    single: [102, 104, 105, 106, 107]
    tie: [113, 114, 115]
    loop: [121, 123, 124, 125, 126, 127, 128]
    either: [134, 136, 137, 138, 139, 140]
    option: [146, 147, 148]
    class: [154, 155, 157, 158, 159, 160, 161, 162, 163, 164, 166, 167, 169, 170, 171, 172, 173]
    group: [179, 181, 182, 183, 184, 185, 186, 187, 188]
    atom: [194, 195, 197, 198, 200, 202, 204, 206, 207, 209, 210, 212, 213, 214, 216]
    digit: [222, 223, 224]
    counted: [230, 231, 232, 234, 235, 236, 237, 238, 239, 240, 241, 242, 243, 244, 245, 246, 248, 249,
      250]
    piece: [256, 257, 259, 260, 261, 262, 263, 264, 265, 266, 267, 268, 269]
    more: [275]
    seq: [281, 283, 284, 285, 286, 287, 288]
    alt: [294, 296, 297, 298, 299]
    skip: [305, 306, 307]
    shorten: [313, 315, 316, 317, 318, 320]
    clear: [326, 327]
    add: [333, 334, 335, 337, 338, 339, 340, 341, 342, 343, 344, 345, 346, 347, 348, 349, 350, 351, 352,
      353]
    starters: [360, 361, 362, 364, 365, 366, 367, 368, 369, 370, 372]
    compile: [378, 380, 381, 382, 383, 384, 385, 386, 387, 388, 389, 390, 391, 392]
    step: [398, 399, 401, 402, 403, 404, 405, 406, 407, 408, 409, 410]
    search: [418, 419, 421, 422, 423, 424, 425, 426, 427, 428, 429, 430]
    count: [437, 438, 439, 441, 442, 443, 444, 445, 446, 447, 448, 449, 451]
former_blind_name: tc8049ea6fe5de90c
