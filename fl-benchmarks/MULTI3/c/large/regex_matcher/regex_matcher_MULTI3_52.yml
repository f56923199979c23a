format_version: '2.0'
input_files: regex_matcher_MULTI3_52.c
diff_file: regex_matcher_MULTI3_52.diff
tests_file: regex_matcher_MULTI3_52.tests.json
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
  function: option
  lines: [146, 258, 259, 360, 361]
  faults:
  - type: MLPA
    made_by: coccinelle
    lines: [146]
  - type: MIFS
    made_by: coccinelle
    lines: [258, 259]
  - type: MFC
    made_by: coccinelle
    lines: [360, 361]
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
  tells: []
  difficulty:
    failing_share: 0.58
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
    option: [146]
    class: [152, 153, 155, 156, 157, 158, 159, 160, 161, 162, 164, 165, 167, 168, 169, 170, 171]
    group: [177, 179, 180, 181, 182, 183, 184, 185, 186]
    atom: [192, 193, 195, 196, 198, 200, 202, 204, 205, 207, 208, 210, 211, 212, 214]
    digit: [220, 221, 222]
    counted: [228, 229, 230, 232, 233, 234, 235, 236, 237, 238, 239, 240, 241, 242, 243, 244, 246, 247,
      248]
    piece: [254, 255, 257, 258, 259, 260, 261, 262, 263, 264, 265]
    more: [271]
    seq: [277, 279, 280, 281, 282, 283, 284]
    alt: [290, 292, 293, 294, 295]
    skip: [301, 302, 303]
    shorten: [309, 311, 312, 313, 314, 316]
    clear: [322, 323]
    add: [329, 330, 331, 333, 334, 335, 336, 337, 338, 339, 340, 341, 342, 343, 344, 345, 346, 347, 348,
      349]
    starters: [356, 357, 358, 360, 361, 362, 363, 364, 365, 367]
    compile: [373, 375, 376, 377, 378, 379, 380, 381, 382, 383, 384, 385, 386, 387]
    step: [393, 394, 396, 397, 398, 399, 400, 401, 402, 403, 404, 405]
    search: [413, 414, 416, 417, 418, 419, 420, 421, 422, 423, 424, 425]
    count: [432, 433, 434, 436, 437, 438, 439, 440, 441, 442, 443, 444, 446]
former_blind_name: teff33fb86dc0515d
