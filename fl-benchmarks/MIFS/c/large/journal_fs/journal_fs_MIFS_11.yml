format_version: '2.0'
input_files: journal_fs_MIFS_11.c
diff_file: journal_fs_MIFS_11.diff
tests_file: journal_fs_MIFS_11.tests.json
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
  function: inode_grow
  lines: [192]
  omission: true
  base:
    task: large/journal_fs.yml
    sha256: a9996f56bcc16a9f3fa706bf35982f2c3f1f1f24e36c3cf66973668fef89255f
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
  tells: [unused-name]
  difficulty:
    failing_share: 0.62
    inputs: 200
  elements:
    disk_write: [62, 63, 64, 65, 66, 67]
    block_read: [73, 75, 76, 77, 78]
    block_modify: [84, 86, 87, 88, 89, 90, 91, 93]
    log_replay: [99, 100, 102, 103, 104, 105, 106, 107, 108]
    log_end: [114, 115, 117, 118, 119, 120, 121, 122, 123, 125, 126, 127, 128, 129]
    block_alloc: [135, 136, 137, 139, 140, 141, 142, 143, 144, 145, 148]
    block_free: [154, 156, 157, 158, 159, 160]
    inode_load: [[166, 167]]
    inode_store: [[173, 174]]
    inode_block: [180, 181, 182, 183, 184]
    inode_grow: [190, 192, 193, 194, 195, 197, 198]
    inode_shrink: [204, 205, 206, 208, 209, 210, 211, 212, 213, 214, 215, 216, 217, 219, 220, 222, 223,
      224]
    inode_read: [230, 231, 232, 234, 235, 236, 237, 238, 239, 240, 241, 242, 243, 244, 245, 247, 249]
    inode_write: [255, 256, 257, 259, 260, 261, 262, 263, 264, 265, 266, 267, 268, 269, 270, 271, 272,
      274, 275, 276, 277]
    inode_relink: [283, 285, 286, 287, 288, 289, 291]
    dir_lookup: [298, 299, 301, 302, 303, 304, 305, 306, 307, 308, 310]
    dir_set: [316, 317, 319, 320, 321, 322]
    dir_open: [328, 329, 331, 332, 333, 334, 335, 336, 337, 338, 341]
    fs_mount: [347, 349, 350, 351, 352, 353]
    fs_read: [360, 362, 363, 364]
    fs_write: [371, 373, 374, 375]
    fs_truncate: [381, 382, 384, 385, 386, 387, 388, 389, 390, 391, 392, 393]
    fs_link: [399, 401, 402, 403, 404, 405, 406]
    fs_unlink: [412, 414, 415, 416, 417]
    fs_rename: [423, 425, 426, 427, 428, 429, 430, 431, 432, 434]
    fs_available: [440, 441, 442, 444, 445, 446, 447, 448]
former_blind_name: t8ea96d54d46b3baf
