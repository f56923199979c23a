format_version: '2.0'
input_files: lz_huffman_MIEB_2.c
diff_file: lz_huffman_MIEB_2.diff
tests_file: lz_huffman_MIEB_2.tests.json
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
  function: tokenize
  lines: [149, 150]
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
  undefined_behaviour: uninitialized
  labels: [no-passing-test]
  tells: ['clang:unused-variable']
  difficulty:
    failing_share: 0.5556
    inputs: 9
  elements:
    put_bits: [58, 59, 60, 61, 62]
    get_bits: [68, 69, 70, 71, 73, 74, 76, 77]
    checksum: [82, 84, 85, 86, 88]
    slot_of: [93, 95, 96, 97, 98]
    hash: [103]
    longest_match: [108, 109, 110, 112, 113, 114, 115, 116, 117, 118, 119, 120, 121, 122, 124, 126]
    remember: [131, 133, 134, 135, 136]
    tokenize: [142, 143, 145, 146, 147, 148, 149, 150, 151, 152, 153, 154, 155, 157]
    assign_words: [162, 163, 165, 166, 167, 168, 169, 170, 171, 172, 173, 174, 176, 177, 178, 179, 180,
      181, 182, 183, 186]
    fixed_code: [191, 193, 194, 195, 196]
    limit_lengths: [201, 202, 204, 205, 206, 207, 208, 209, 210, 212, 213, 214, 215, 217, 218, 219, 220]
    dynamic_code: [226, 227, 228, 230, 231, 232, 233, 234, 235, 236, 237, 239, 240, 241, 242, 243, 244,
      245, 246, 248, 249, 250, 253, 254, 255, 256, 258]
    coded_cost: [263, 264, 265, 267, 268, 269, 270, 271, 273]
    put_table: [279, 280, 282, 283, 284, 285, 286, 287, 288, 289, 290, 292]
    put_tokens: [297, 298, 299, 301, 302, 303, 304, 306, 307, 308, 309, 310, 311]
    lzh_compress: [318, 319, 320, 322, 323, 324, 325, 326, 327, 329, 330, 331, 332, 333, 334, 336, 337,
      338, 339, 340, 341, 343, 344, 345, 346, 347, 348, 349, 351, 352, 353, 355, 356, 357, 358]
    get_table: [363, 364, 366, 367, 368, 369, 370, 371, 372, 373, 375]
    get_symbol: [380, 381, 383, 384, 385, 386, 387, 388, 390]
    get_tokens: [395, 396, 397, 399, 400, 401, 402, 403, 404, 405, 406, 407, 408, 409, 410, 412, 413,
      414, 415, 416, 417, 418, 420]
    lzh_expand: [425, 426, 428, 429, 430, 431, 432, 433, 434, 435, 436, 437, 438, 439, 441, 442, 443,
      444, 445, 446]
former_blind_name: t0bd0727a7ad4dde1
