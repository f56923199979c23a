format_version: '2.0'
input_files: btree_index_MFC_13.c
diff_file: btree_index_MFC_13.diff
tests_file: btree_index_MFC_13.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MFC
  category: large
  function: remove_below
  lines: [231, 232, 242]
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
    failing_share: 0.61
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
    borrow_from_left: [157, 158, 160, 161, 162, 163, 164]
    borrow_from_right: [170, 171, 173, 174, 175, 176, 177]
    merge_children: [183, 184, 185, 186, 188, 189, 190, 191, 192]
    repair_child: [198, 199, 200, 201, 202, 203, 204, 205, 207]
    take_greatest: [213, 215, 216, 217, 218, 219, 220]
    remove_below: [226, 227, 229, 231, 232, 236, 237, 238, 239, 240, 242, 243]
    find_entry: [249, 250, 252, 253, 255, 256, 257, 258, 260]
    count_less: [266, 267, 268, 270, 272, 273, 274, 275, 277]
    index_init: [283, 285, 286, 287]
    index_insert: [293, 294, 295, 296, 298, 299, 301, 302, 304, 305, 306, 308, 309, 310, 311, 313, 315,
      316, 317, 319, 320, 321, 324, 325, 326, 327]
    index_delete: [333, 334, 336, 338, 339, 341]
    index_lookup: [347, 348, 350, 351, 352]
    index_count_range: [358, 360, 361, 362, 363]
    index_select: [369, 370, 372, 373, 374, 375, 377, 378, 382, 383, 385]
former_blind_name: tf444bd4c323f0c47
