format_version: '2.0'
input_files: lz_huffman_WOPR_213.c
diff_file: lz_huffman_WOPR_213.diff
tests_file: lz_huffman_WOPR_213.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WOPR
  category: large
  function: get_tokens
  lines: [420]
  omission: false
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
    failing_share: 0.085
    inputs: 200
  elements:
    put_bits: [58, 59, 60, 61, 62]
    get_bits: [68, 69, 70, 71, 73, 74, 76, 77]
    checksum: [82, 84, 85, 86, 88]
    slot_of: [93, 95, 96, 97, 98]
    hash: [103]
    longest_match: [108, 109, 110, 112, 113, 114, 115, 116, 117, 118, 119, 120, 121, 122, 124, 126]
    remember: [131, 133, 134, 135, 136]
    tokenize: [142, 143, 145, 146, 147, 148, 149, 150, 151, 152, 153, 155, 156, 157, 158, 159, 161, 163]
    assign_words: [168, 169, 171, 172, 173, 174, 175, 176, 177, 178, 179, 180, 182, 183, 184, 185, 186,
      187, 188, 189, 192]
    fixed_code: [197, 199, 200, 201, 202]
    limit_lengths: [207, 208, 210, 211, 212, 213, 214, 215, 216, 218, 219, 220, 221, 223, 224, 225, 226]
    dynamic_code: [232, 233, 234, 236, 237, 238, 239, 240, 241, 242, 243, 245, 246, 247, 248, 249, 250,
      251, 252, 254, 255, 256, 259, 260, 261, 262, 264]
    coded_cost: [269, 270, 271, 273, 274, 275, 276, 277, 279]
    put_table: [285, 286, 288, 289, 290, 291, 292, 293, 294, 295, 296, 298]
    put_tokens: [303, 304, 305, 307, 308, 309, 310, 312, 313, 314, 315, 316, 317]
    lzh_compress: [324, 325, 326, 328, 329, 330, 331, 332, 333, 335, 336, 337, 338, 339, 340, 342, 343,
      344, 345, 346, 347, 349, 350, 351, 352, 353, 354, 355, 357, 358, 359, 361, 362, 363, 364]
    get_table: [369, 370, 372, 373, 374, 375, 376, 377, 378, 379, 381]
    get_symbol: [386, 387, 389, 390, 391, 392, 393, 394, 396]
    get_tokens: [401, 402, 403, 405, 406, 407, 408, 409, 410, 411, 412, 413, 414, 415, 416, 418, 419,
      420, 421, 422, 423, 424, 426]
    lzh_expand: [431, 432, 434, 435, 436, 437, 438, 439, 440, 441, 442, 443, 444, 445, 447, 448, 449,
      450, 451, 452]
former_blind_name: t7098b5e5f89af1d2
