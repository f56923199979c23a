format_version: '2.0'
input_files: regex_matcher_MIA_9.c
diff_file: regex_matcher_MIA_9.diff
tests_file: regex_matcher_MIA_9.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIA
  category: large
  function: group
  lines: [181, 182]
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
  tells: [unused-name]
  difficulty:
    failing_share: 0.71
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
    group: [179, 181, 182, 183, 184, 185, 186, 187]
    atom: [193, 194, 196, 197, 199, 201, 203, 205, 206, 208, 209, 211, 212, 213, 215]
    digit: [221, 222, 223]
    counted: [229, 230, 231, 233, 234, 235, 236, 237, 238, 239, 240, 241, 242, 243, 244, 245, 247, 248,
      249]
    piece: [255, 256, 258, 259, 260, 261, 262, 263, 264, 265, 266, 267, 268]
    more: [274]
    seq: [280, 282, 283, 284, 285, 286, 287]
    alt: [293, 295, 296, 297, 298]
    skip: [304, 305, 306]
    shorten: [312, 314, 315, 316, 317, 319]
    clear: [325, 326]
    add: [332, 333, 334, 336, 337, 338, 339, 340, 341, 342, 343, 344, 345, 346, 347, 348, 349, 350, 351,
      352]
    starters: [359, 360, 361, 363, 364, 365, 366, 367, 368, 369, 371]
    compile: [377, 379, 380, 381, 382, 383, 384, 385, 386, 387, 388, 389, 390, 391]
    step: [397, 398, 400, 401, 402, 403, 404, 405, 406, 407, 408, 409]
    search: [417, 418, 420, 421, 422, 423, 424, 425, 426, 427, 428, 429]
    count: [436, 437, 438, 440, 441, 442, 443, 444, 445, 446, 447, 448, 450]
former_blind_name: t8f54b5e3e8f6d1a7
