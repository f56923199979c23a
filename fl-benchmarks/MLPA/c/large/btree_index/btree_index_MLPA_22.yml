format_version: '2.0'
input_files: btree_index_MLPA_22.c
diff_file: btree_index_MLPA_22.diff
tests_file: btree_index_MLPA_22.tests.json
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
  function: borrow_from_left
  lines: [160, 161]
  omission: true
  base:
    task: large/btree_index.yml
    sha256: b5442717132035d695788d8d8d48f358029432d489e633a63afe961b32165f4c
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
    failing_share: 0.295
    inputs: 200
  elements:
    release_node: [44, 45, 46]
    acquire_node: [52, 53, 55, 56, 57, 58, 59, 60, 61]
    leaf_p: [67]
    weight_of: [73]
    reweigh: [79, 80, 82, 83, 84, 85]
    locate: [91, 93, 95, 97, 98, 100, 102, 103]
    put_entry: [110, 112, 114, 115, 117, 118, 119]
    take_entry: [125, 126, 128, 130, 131, 133, 134]
    split_child: [140, 141, 142, 144, 145, [146, 147], 148, 149, 150, 151]
    borrow_from_left: [157, 158, 160, 161, 162]
    borrow_from_right: [168, 169, 171, 172, 173, 174, 175]
    merge_children: [181, 182, 183, 184, 186, 187, 188, 189, 190]
    repair_child: [196, 197, 198, 199, 200, 201, 202, 203, 205]
    take_greatest: [211, 213, 214, 215, 216, 217, 218]
    remove_below: [224, 225, 227, 229, 230, 231, 235, 236, 237, 238, 239, 241, 242]
    find_entry: [248, 249, 251, 252, 254, 255, 256, 257, 259]
    count_less: [265, 266, 267, 269, 271, 272, 273, 274, 276]
    index_init: [282, 284, 285, 286]
    index_insert: [292, 293, 294, 295, 297, 298, 300, 301, 303, 304, 305, 307, 308, 309, 310, 312, 314,
      315, 316, 318, 319, 320, 323, 324, 325, 326]
    index_delete: [332, 333, 335, 337, 338, 340]
    index_lookup: [346, 347, 349, 350, 351]
    index_count_range: [357, 359, 360, 361, 362]
    index_select: [368, 369, 371, 372, 373, 374, 376, 377, 381, 382, 384]
former_blind_name: t949a7733db2b936b
