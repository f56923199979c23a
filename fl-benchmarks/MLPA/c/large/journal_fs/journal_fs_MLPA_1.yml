format_version: '2.0'
input_files: journal_fs_MLPA_1.c
diff_file: journal_fs_MLPA_1.diff
tests_file: journal_fs_MLPA_1.tests.json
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
  function: block_modify
  lines: [88, 89]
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
  labels: [no-passing-test]
  tells: [unused-name]
  difficulty:
    failing_share: 0.865
    inputs: 200
  elements:
    disk_write: [62, 63, 64, 65, 66, 67]
    block_read: [73, 75, 76, 77, 78]
    block_modify: [84, 86, 87, 88, 89, 91]
    log_replay: [97, 98, 100, 101, 102, 103, 104, 105, 106]
    log_end: [112, 113, 115, 116, 117, 118, 119, 120, 121, 123, 124, 125, 126, 127]
    block_alloc: [133, 134, 135, 137, 138, 139, 140, 141, 142, 143, 146]
    block_free: [152, 154, 155, 156, 157, 158]
    inode_load: [[164, 165]]
    inode_store: [[171, 172]]
    inode_block: [178, 179, 180, 181, 182]
    inode_grow: [188, 190, 191, 192, 193, 195, 196, 197, 198, 200, 201]
    inode_shrink: [207, 208, 209, 211, 212, 213, 214, 215, 216, 217, 218, 219, 220, 222, 223, 225, 226,
      227]
    inode_read: [233, 234, 235, 237, 238, 239, 240, 241, 242, 243, 244, 245, 246, 247, 248, 250, 252]
    inode_write: [258, 259, 260, 262, 263, 264, 265, 266, 267, 268, 269, 270, 271, 272, 273, 274, 275,
      277, 278, 279, 280]
    inode_relink: [286, 288, 289, 290, 291, 292, 294]
    dir_lookup: [301, 302, 304, 305, 306, 307, 308, 309, 310, 311, 313]
    dir_set: [319, 320, 322, 323, 324, 325]
    dir_open: [331, 332, 334, 335, 336, 337, 338, 339, 340, 341, 344]
    fs_mount: [350, 352, 353, 354, 355, 356]
    fs_read: [363, 365, 366, 367]
    fs_write: [374, 376, 377, 378]
    fs_truncate: [384, 385, 387, 388, 389, 390, 391, 392, 393, 394, 395, 396]
    fs_link: [402, 404, 405, 406, 407, 408, 409]
    fs_unlink: [415, 417, 418, 419, 420]
    fs_rename: [426, 428, 429, 430, 431, 432, 433, 434, 435, 437]
    fs_available: [443, 444, 445, 447, 448, 449, 450, 451]
former_blind_name: t1878bcca43c9367e
