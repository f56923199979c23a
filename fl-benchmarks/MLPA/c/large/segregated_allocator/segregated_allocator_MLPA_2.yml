format_version: '2.0'
input_files: segregated_allocator_MLPA_2.c
diff_file: segregated_allocator_MLPA_2.diff
tests_file: segregated_allocator_MLPA_2.tests.json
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
  function: list_insert
  lines: [116, 119, 121]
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
    list_insert: [112, 113, 114, 116, 118, 119, 121, 122, 124, 126, 128, 132, 133, 135]
    list_remove: [140, 141, 142, 143, 145, 147, 149, 151, 155, 157, 159, 161, 162]
    find_fit: [167, 168, 170, 172, 174, 175, 177, 181]
    absorb: [186, 188, 190, 192]
    carve: [197, 199, 201, 202, 206, 208]
    copy_payload: [213, 215, 217]
    is_allocated: [223, 225, 227, 229]
    heap_init: [234, 236, 237, 239, 241]
    heap_alloc: [246, 247, 248, 249, 251, 253, 254, 256, 257, 260]
    heap_calloc: [265, 266, 268, 270, 272, 275]
    heap_free: [280, 281, 282, 283, 285, 287, 288, 289, 290, 291, 293]
    free_size: [298]
    resize_in_place: [303, 304, 305, 306, 308, 310, 311, 313, 315, 316, 317, 318, 320]
    heap_realloc: [325, 326, 327, 329, 331, 333, 335, 336, 337, 339, 340, 342, 343, 347]
    heap_largest_request: [352, 353, 354, 356, 358, 360, 363, 365, 367]
former_blind_name: td38486b9ba8ae091
