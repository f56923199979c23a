format_version: '2.0'
input_files: segregated_allocator_MIEB_1.c
diff_file: segregated_allocator_MIEB_1.diff
tests_file: segregated_allocator_MIEB_1.tests.json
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
  function: list_insert
  lines: [124, 126, 128]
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
  labels: []
  tells: []
  difficulty:
    failing_share: 0.515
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
    list_insert: [112, 113, 114, 116, 118, 119, 121, 122, 123, 124, 126, 128, 129, 130]
    list_remove: [135, 136, 137, 138, 140, 142, 144, 146, 150, 152, 154, 156, 157]
    find_fit: [162, 163, 165, 167, 169, 170, 172, 176]
    absorb: [181, 183, 185, 187]
    carve: [192, 194, 196, 197, 201, 203]
    copy_payload: [208, 210, 212]
    is_allocated: [218, 220, 222, 224]
    heap_init: [229, 231, 232, 234, 236]
    heap_alloc: [241, 242, 243, 244, 246, 248, 249, 251, 252, 255]
    heap_calloc: [260, 261, 263, 265, 267, 270]
    heap_free: [275, 276, 277, 278, 280, 282, 283, 284, 285, 286, 288]
    free_size: [293]
    resize_in_place: [298, 299, 300, 301, 303, 305, 306, 308, 310, 311, 312, 313, 315]
    heap_realloc: [320, 321, 322, 324, 326, 328, 330, 331, 332, 334, 335, 337, 338, 342]
    heap_largest_request: [347, 348, 349, 351, 353, 355, 358, 360, 362]
former_blind_name: t4cf1372048103f74
