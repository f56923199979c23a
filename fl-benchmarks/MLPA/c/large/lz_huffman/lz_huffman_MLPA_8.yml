format_version: '2.0'
input_files: lz_huffman_MLPA_8.c
diff_file: lz_huffman_MLPA_8.diff
tests_file: lz_huffman_MLPA_8.tests.json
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
  function: tokenize
  lines: [150, 155]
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
    failing_share: 0.48
    inputs: 200
  elements:
    put_bits: [58, 59, 60, 61, 62]
    get_bits: [68, 69, 70, 71, 73, 74, 76, 77]
    checksum: [82, 84, 85, 86, 88]
    slot_of: [93, 95, 96, 97, 98]
    hash: [103]
    longest_match: [108, 109, 110, 112, 113, 114, 115, 116, 117, 118, 119, 120, 121, 122, 124, 126]
    remember: [131, 133, 134, 135, 136]
    tokenize: [142, 143, 145, 146, 147, 148, 149, 150, 151, 152, 153, 155, 156, 157, 159, 161]
    assign_words: [166, 167, 169, 170, 171, 172, 173, 174, 175, 176, 177, 178, 180, 181, 182, 183, 184,
      185, 186, 187, 190]
    fixed_code: [195, 197, 198, 199, 200]
    limit_lengths: [205, 206, 208, 209, 210, 211, 212, 213, 214, 216, 217, 218, 219, 221, 222, 223, 224]
    dynamic_code: [230, 231, 232, 234, 235, 236, 237, 238, 239, 240, 241, 243, 244, 245, 246, 247, 248,
      249, 250, 252, 253, 254, 257, 258, 259, 260, 262]
    coded_cost: [267, 268, 269, 271, 272, 273, 274, 275, 277]
    put_table: [283, 284, 286, 287, 288, 289, 290, 291, 292, 293, 294, 296]
    put_tokens: [301, 302, 303, 305, 306, 307, 308, 310, 311, 312, 313, 314, 315]
    lzh_compress: [322, 323, 324, 326, 327, 328, 329, 330, 331, 333, 334, 335, 336, 337, 338, 340, 341,
      342, 343, 344, 345, 347, 348, 349, 350, 351, 352, 353, 355, 356, 357, 359, 360, 361, 362]
    get_table: [367, 368, 370, 371, 372, 373, 374, 375, 376, 377, 379]
    get_symbol: [384, 385, 387, 388, 389, 390, 391, 392, 394]
    get_tokens: [399, 400, 401, 403, 404, 405, 406, 407, 408, 409, 410, 411, 412, 413, 414, 416, 417,
      418, 419, 420, 421, 422, 424]
    lzh_expand: [429, 430, 432, 433, 434, 435, 436, 437, 438, 439, 440, 441, 442, 443, 445, 446, 447,
      448, 449, 450]
former_blind_name: t9564ec481ffaaeb6
