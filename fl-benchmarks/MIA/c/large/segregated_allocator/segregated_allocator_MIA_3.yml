format_version: '2.0'
input_files: segregated_allocator_MIA_3.c
diff_file: segregated_allocator_MIA_3.diff
tests_file: segregated_allocator_MIA_3.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIA
  category: large
  function: padded_size
  lines: [100, 102]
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
    failing_share: 0.74
    inputs: 200
  elements:
    get_field: [42, 44]
    set_field: [49, 51, 52]
    block_size: [57]
    is_free: [62]
    block_below: [67, 69, 71, 73]
    format_block: [78, 80, 81, 83]
    size_class: [89, 91, 93, 95]
    padded_size: [100, 102, 103]
    list_insert: [109, 110, 111, 113, 115, 116, 118, 119, 120, 121, 123, 125, 127, 131, 132, 134]
    list_remove: [139, 140, 141, 142, 144, 146, 148, 150, 154, 156, 158, 160, 161]
    find_fit: [166, 167, 169, 171, 173, 174, 176, 180]
    absorb: [185, 187, 189, 191]
    carve: [196, 198, 200, 201, 205, 207]
    copy_payload: [212, 214, 216]
    is_allocated: [222, 224, 226, 228]
    heap_init: [233, 235, 236, 238, 240]
    heap_alloc: [245, 246, 247, 248, 250, 252, 253, 255, 256, 259]
    heap_calloc: [264, 265, 267, 269, 271, 274]
    heap_free: [279, 280, 281, 282, 284, 286, 287, 288, 289, 290, 292]
    free_size: [297]
    resize_in_place: [302, 303, 304, 305, 307, 309, 310, 312, 314, 315, 316, 317, 319]
    heap_realloc: [324, 325, 326, 328, 330, 332, 334, 335, 336, 338, 339, 341, 342, 346]
    heap_largest_request: [351, 352, 353, 355, 357, 359, 362, 364, 366]
former_blind_name: t72bcc5c1ec500fbd
