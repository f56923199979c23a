format_version: '2.0'
input_files: segregated_allocator_MVAE_7.c
diff_file: segregated_allocator_MVAE_7.diff
tests_file: segregated_allocator_MVAE_7.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MVAE
  category: large
  function: list_insert
  lines: [128, 130, 135]
  omission: true
  base:
    task: large/segregated_allocator.yml
    sha256: b42536a98b67f20c903688b992590fb9ccdca3a1107319e698adfba838a8883f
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
  labels: [no-passing-test]
  tells: []
  difficulty:
    failing_share: 1.0
    inputs: 200
  elements:
    get_field: [42, 44]
    set_field: [49, 51, 52]
    block_size: [57]
    is_free: [62]
    block_below: [67, 69, 71, 73]
    format_block: [78, 80, 81, 83]
    size_class: [89, 91, 93, 95]
    padded_size: [100, 102, 104, 106]
    list_insert: [112, 113, 114, 116, 118, 119, 121, 122, 123, 124, 126, 128, 130, 134, 135]
    list_remove: [141, 142, 143, 144, 146, 148, 150, 152, 156, 158, 160, 162, 163]
    find_fit: [168, 169, 171, 173, 175, 176, 178, 182]
    absorb: [187, 189, 191, 193]
    carve: [198, 200, 202, 203, 207, 209]
    copy_payload: [214, 216, 218]
    is_allocated: [224, 226, 228, 230]
    heap_init: [235, 237, 238, 240, 242]
    heap_alloc: [247, 248, 249, 250, 252, 254, 255, 257, 258, 261]
    heap_calloc: [266, 267, 269, 271, 273, 276]
    heap_free: [281, 282, 283, 284, 286, 288, 289, 290, 291, 292, 294]
    free_size: [299]
    resize_in_place: [304, 305, 306, 307, 309, 311, 312, 314, 316, 317, 318, 319, 321]
    heap_realloc: [326, 327, 328, 330, 332, 334, 336, 337, 338, 340, 341, 343, 344, 348]
    heap_largest_request: [353, 354, 355, 357, 359, 361, 364, 366, 368]
former_blind_name: td8a72c66aa1dbb11
