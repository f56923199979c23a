format_version: '2.0'
input_files: segregated_allocator_WTYP_1.c
diff_file: segregated_allocator_WTYP_1.diff
tests_file: segregated_allocator_WTYP_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WTYP
  category: large
  function: get_field
  lines: [42]
  omission: false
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
  tells: ['clang:implicit-int-conversion']
  difficulty:
    failing_share: 0.02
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
    list_remove: [142, 143, 144, 145, 147, 149, 151, 153, 157, 159, 161, 163, 164]
    find_fit: [169, 170, 172, 174, 176, 177, 179, 183]
    absorb: [188, 190, 192, 194]
    carve: [199, 201, 203, 204, 208, 210]
    copy_payload: [215, 217, 219]
    is_allocated: [225, 227, 229, 231]
    heap_init: [236, 238, 239, 241, 243]
    heap_alloc: [248, 249, 250, 251, 253, 255, 256, 258, 259, 262]
    heap_calloc: [267, 268, 270, 272, 274, 277]
    heap_free: [282, 283, 284, 285, 287, 289, 290, 291, 292, 293, 295]
    free_size: [300]
    resize_in_place: [305, 306, 307, 308, 310, 312, 313, 315, 317, 318, 319, 320, 322]
    heap_realloc: [327, 328, 329, 331, 333, 335, 337, 338, 339, 341, 342, 344, 345, 349]
    heap_largest_request: [354, 355, 356, 358, 360, 362, 365, 367, 369]
former_blind_name: t25d40884b825b742
