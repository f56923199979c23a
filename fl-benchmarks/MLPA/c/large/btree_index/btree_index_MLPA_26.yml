format_version: '2.0'
input_files: btree_index_MLPA_26.c
diff_file: btree_index_MLPA_26.diff
tests_file: btree_index_MLPA_26.tests.json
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
  lines: [161]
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
    borrow_from_left: [157, 158, 160, 161]
    borrow_from_right: [167, 168, 170, 171, 172, 173, 174]
    merge_children: [180, 181, 182, 183, 185, 186, 187, 188, 189]
    repair_child: [195, 196, 197, 198, 199, 200, 201, 202, 204]
    take_greatest: [210, 212, 213, 214, 215, 216, 217]
    remove_below: [223, 224, 226, 228, 229, 230, 234, 235, 236, 237, 238, 240, 241]
    find_entry: [247, 248, 250, 251, 253, 254, 255, 256, 258]
    count_less: [264, 265, 266, 268, 270, 271, 272, 273, 275]
    index_init: [281, 283, 284, 285]
    index_insert: [291, 292, 293, 294, 296, 297, 299, 300, 302, 303, 304, 306, 307, 308, 309, 311, 313,
      314, 315, 317, 318, 319, 322, 323, 324, 325]
    index_delete: [331, 332, 334, 336, 337, 339]
    index_lookup: [345, 346, 348, 349, 350]
    index_count_range: [356, 358, 359, 360, 361]
    index_select: [367, 368, 370, 371, 372, 373, 375, 376, 380, 381, 383]
former_blind_name: t43312f5a3b8716df
