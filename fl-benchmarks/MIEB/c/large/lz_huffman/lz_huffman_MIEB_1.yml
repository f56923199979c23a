format_version: '2.0'
input_files: lz_huffman_MIEB_1.c
diff_file: lz_huffman_MIEB_1.diff
tests_file: lz_huffman_MIEB_1.tests.json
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
  function: get_bits
  lines: [69, 70]
  omission: true
  base:
    task: large/lz_huffman.yml
    sha256: c7e23d137a21a17e10a82ede48d9eb7c508dcd5f5c769975f956fa1b0890301d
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
    failing_share: 0.37
    inputs: 200
  elements:
    put_bits: [58, 59, 60, 61, 62]
    get_bits: [68, 69, 70, 71, 73, 74]
    checksum: [79, 81, 82, 83, 85]
    slot_of: [90, 92, 93, 94, 95]
    hash: [100]
    longest_match: [105, 106, 107, 109, 110, 111, 112, 113, 114, 115, 116, 117, 118, 119, 121, 123]
    remember: [128, 130, 131, 132, 133]
    tokenize: [139, 140, 142, 143, 144, 145, 146, 147, 148, 149, 150, 152, 153, 154, 155, 156, 158, 160]
    assign_words: [165, 166, 168, 169, 170, 171, 172, 173, 174, 175, 176, 177, 179, 180, 181, 182, 183,
      184, 185, 186, 189]
    fixed_code: [194, 196, 197, 198, 199]
    limit_lengths: [204, 205, 207, 208, 209, 210, 211, 212, 213, 215, 216, 217, 218, 220, 221, 222, 223]
    dynamic_code: [229, 230, 231, 233, 234, 235, 236, 237, 238, 239, 240, 242, 243, 244, 245, 246, 247,
      248, 249, 251, 252, 253, 256, 257, 258, 259, 261]
    coded_cost: [266, 267, 268, 270, 271, 272, 273, 274, 276]
    put_table: [282, 283, 285, 286, 287, 288, 289, 290, 291, 292, 293, 295]
    put_tokens: [300, 301, 302, 304, 305, 306, 307, 309, 310, 311, 312, 313, 314]
    lzh_compress: [321, 322, 323, 325, 326, 327, 328, 329, 330, 332, 333, 334, 335, 336, 337, 339, 340,
      341, 342, 343, 344, 346, 347, 348, 349, 350, 351, 352, 354, 355, 356, 358, 359, 360, 361]
    get_table: [366, 367, 369, 370, 371, 372, 373, 374, 375, 376, 378]
    get_symbol: [383, 384, 386, 387, 388, 389, 390, 391, 393]
    get_tokens: [398, 399, 400, 402, 403, 404, 405, 406, 407, 408, 409, 410, 411, 412, 413, 415, 416,
      417, 418, 419, 420, 421, 423]
    lzh_expand: [428, 429, 431, 432, 433, 434, 435, 436, 437, 438, 439, 440, 441, 442, 444, 445, 446,
      447, 448, 449]
former_blind_name: te833f777fc0544ee
