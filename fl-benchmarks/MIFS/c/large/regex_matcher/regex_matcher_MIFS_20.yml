format_version: '2.0'
input_files: regex_matcher_MIFS_20.c
diff_file: regex_matcher_MIFS_20.diff
tests_file: regex_matcher_MIFS_20.tests.json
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
  function: piece
  lines: [265, 266, 267]
  omission: true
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
  tells: ['clang:deadcode.DeadStores', 'clang:unused-but-set-variable']
  difficulty:
    failing_share: 0.64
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
    piece: [256, 257, 259, 260, 261, 262, 263, 264, 265, 266, 267]
    more: [273]
    seq: [279, 281, 282, 283, 284, 285, 286]
    alt: [292, 294, 295, 296, 297]
    skip: [303, 304, 305]
    shorten: [311, 313, 314, 315, 316, 318]
    clear: [324, 325]
    add: [331, 332, 333, 335, 336, 337, 338, 339, 340, 341, 342, 343, 344, 345, 346, 347, 348, 349, 350,
      351]
    starters: [358, 359, 360, 362, 363, 364, 365, 366, 367, 368, 370]
    compile: [376, 378, 379, 380, 381, 382, 383, 384, 385, 386, 387, 388, 389, 390]
    step: [396, 397, 399, 400, 401, 402, 403, 404, 405, 406, 407, 408]
    search: [416, 417, 419, 420, 421, 422, 423, 424, 425, 426, 427, 428]
    count: [435, 436, 437, 439, 440, 441, 442, 443, 444, 445, 446, 447, 449]
former_blind_name: tfadd9051ca36a456
