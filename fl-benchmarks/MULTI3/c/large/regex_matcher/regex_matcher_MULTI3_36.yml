format_version: '2.0'
input_files: regex_matcher_MULTI3_36.c
diff_file: regex_matcher_MULTI3_36.diff
tests_file: regex_matcher_MULTI3_36.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI3
  category: large
  function: class
  lines: [169, 170, 171, 182, 183, 421]
  faults:
  - type: MIFS
    made_by: coccinelle
    lines: [169, 170, 171]
  - type: MIFS
    made_by: coccinelle
    lines: [182, 183]
  - type: MLC
    made_by: coccinelle
    lines: [421]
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
  tells: ['clang:deadcode.DeadStores', 'clang:unused-but-set-variable', unused-name]
  difficulty:
    failing_share: 0.775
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
    class: [154, 155, 157, 158, 159, 160, 161, 162, 163, 164, 166, 167, 169, 170, 171]
    group: [177, 179, 180, 181, 182, 183, 184]
    atom: [190, 191, 193, 194, 196, 198, 200, 202, 203, 205, 206, 208, 209, 210, 212]
    digit: [218, 219, 220]
    counted: [226, 227, 228, 230, 231, 232, 233, 234, 235, 236, 237, 238, 239, 240, 241, 242, 244, 245,
      246]
    piece: [252, 253, 255, 256, 257, 258, 259, 260, 261, 262, 263, 264, 265]
    more: [271]
    seq: [277, 279, 280, 281, 282, 283, 284]
    alt: [290, 292, 293, 294, 295]
    skip: [301, 302, 303]
    shorten: [309, 311, 312, 313, 314, 316]
    clear: [322, 323]
    add: [329, 330, 331, 333, 334, 335, 336, 337, 338, 339, 340, 341, 342, 343, 344, 345, 346, 347, 348,
      349]
    starters: [356, 357, 358, 360, 361, 362, 363, 364, 365, 366, 368]
    compile: [374, 376, 377, 378, 379, 380, 381, 382, 383, 384, 385, 386, 387, 388]
    step: [394, 395, 397, 398, 399, 400, 401, 402, 403, 404, 405, 406]
    search: [414, 415, 417, 418, 419, 420, 421, 422, 423, 424, 425, 426]
    count: [433, 434, 435, 437, 438, 439, 440, 441, 442, 443, 444, 445, 447]
former_blind_name: tc820f1dfc5066422
