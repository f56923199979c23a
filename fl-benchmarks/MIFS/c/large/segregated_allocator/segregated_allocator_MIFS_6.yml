format_version: '2.0'
input_files: segregated_allocator_MIFS_6.c
diff_file: segregated_allocator_MIFS_6.diff
tests_file: segregated_allocator_MIFS_6.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIFS
  category: large
  function: list_remove
  lines: [151, 153, 157, 159]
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
    failing_share: 0.875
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
    list_insert: [112, 113, 114, 116, 118, 119, 121, 122, 123, 124, 126, 128, 130, 134, 135, 137]
    list_remove: [142, 143, 144, 145, 147, 149, 151, 153, 157, 159, 160]
    find_fit: [165, 166, 168, 170, 172, 173, 175, 179]
    absorb: [184, 186, 188, 190]
    carve: [195, 197, 199, 200, 204, 206]
    copy_payload: [211, 213, 215]
    is_allocated: [221, 223, 225, 227]
    heap_init: [232, 234, 235, 237, 239]
    heap_alloc: [244, 245, 246, 247, 249, 251, 252, 254, 255, 258]
    heap_calloc: [263, 264, 266, 268, 270, 273]
    heap_free: [278, 279, 280, 281, 283, 285, 286, 287, 288, 289, 291]
    free_size: [296]
    resize_in_place: [301, 302, 303, 304, 306, 308, 309, 311, 313, 314, 315, 316, 318]
    heap_realloc: [323, 324, 325, 327, 329, 331, 333, 334, 335, 337, 338, 340, 341, 345]
    heap_largest_request: [350, 351, 352, 354, 356, 358, 361, 363, 365]
former_blind_name: t895f4a35b8301ef0
