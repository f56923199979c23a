format_version: '2.0'
input_files: segregated_allocator_MIEB_3.c
diff_file: segregated_allocator_MIEB_3.diff
tests_file: segregated_allocator_MIEB_3.tests.json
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
  function: carve
  lines: [199, 201]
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
    format_block: [78, 80, 81, 83]
    size_class: [89, 91, 93, 95]
    padded_size: [100, 102, 104, 106]
    list_insert: [112, 113, 114, 116, 118, 119, 121, 122, 123, 124, 126, 128, 130, 134, 135, 137]
    list_remove: [142, 143, 144, 145, 147, 149, 151, 153, 157, 159, 161, 163, 164]
    find_fit: [169, 170, 172, 174, 176, 177, 179, 183]
    absorb: [188, 190, 192, 194]
    carve: [199, 201, 202]
    copy_payload: [207, 209, 211]
    is_allocated: [217, 219, 221, 223]
    heap_init: [228, 230, 231, 233, 235]
    heap_alloc: [240, 241, 242, 243, 245, 247, 248, 250, 251, 254]
    heap_calloc: [259, 260, 262, 264, 266, 269]
    heap_free: [274, 275, 276, 277, 279, 281, 282, 283, 284, 285, 287]
    free_size: [292]
    resize_in_place: [297, 298, 299, 300, 302, 304, 305, 307, 309, 310, 311, 312, 314]
    heap_realloc: [319, 320, 321, 323, 325, 327, 329, 330, 331, 333, 334, 336, 337, 341]
    heap_largest_request: [346, 347, 348, 350, 352, 354, 357, 359, 361]
former_blind_name: t242c83870043e37a
