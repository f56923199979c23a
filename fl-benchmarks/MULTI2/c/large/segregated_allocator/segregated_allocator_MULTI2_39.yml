format_version: '2.0'
input_files: segregated_allocator_MULTI2_39.c
diff_file: segregated_allocator_MULTI2_39.diff
tests_file: segregated_allocator_MULTI2_39.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI2
  category: large
  function: heap_alloc
  lines: [249, 253, 328]
  faults:
  - type: MIA
    made_by: coccinelle
    lines: [249, 253]
  - type: WEXP
    made_by: coccinelle
    lines: [328]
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
  tells: []
  difficulty:
    failing_share: 0.93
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
    heap_alloc: [248, 249, 250, 251, 253, 254, 256, 257, 259]
    heap_calloc: [264, 265, 267, 269, 271, 274]
    heap_free: [279, 280, 281, 282, 284, 286, 287, 288, 289, 290, 292]
    free_size: [297]
    resize_in_place: [302, 303, 304, 305, 307, 309, 310, 312, 314, 315, 316, 317, 319]
    heap_realloc: [324, 325, 326, 328, 330, 332, 334, 335, 336, 338, 339, 341, 342, 346]
    heap_largest_request: [351, 352, 353, 355, 357, 359, 362, 364, 366]
former_blind_name: tfe8c92b1fe49cfdb
