format_version: '2.0'
input_files: segregated_allocator_MIFS_2.c
diff_file: segregated_allocator_MIFS_2.diff
tests_file: segregated_allocator_MIFS_2.tests.json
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
  function: format_block
  lines: [80]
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
  tells: ['clang:deadcode.DeadStores', 'clang:unused-variable', unused-name]
  difficulty:
    failing_share: 0.985
    inputs: 200
  elements:
    get_field: [42, 44]
    set_field: [49, 51, 52]
    block_size: [57]
    is_free: [62]
    block_below: [67, 69, 71, 73]
    format_block: [78, 80]
    size_class: [85, 87, 89, 91]
    padded_size: [96, 98, 100, 102]
    list_insert: [108, 109, 110, 112, 114, 115, 117, 118, 119, 120, 122, 124, 126, 130, 131, 133]
    list_remove: [138, 139, 140, 141, 143, 145, 147, 149, 153, 155, 157, 159, 160]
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
former_blind_name: t856e3d891943586b
