format_version: '2.0'
input_files: journal_fs_MULTI2_3.c
diff_file: journal_fs_MULTI2_3.diff
tests_file: journal_fs_MULTI2_3.tests.json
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
  function: block_alloc
  lines: [142, 143, 190]
  faults:
  - type: MLPA
    made_by: coccinelle
    lines: [142, 143]
  - type: MIA
    made_by: coccinelle
    lines: [190]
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
  tells: []
  difficulty:
    failing_share: 0.475
    inputs: 200
  elements:
    disk_write: [62, 63, 64, 65, 66, 67]
    block_read: [73, 75, 76, 77, 78]
    block_modify: [84, 86, 87, 88, 89, 90, 91, 93]
    log_replay: [99, 100, 102, 103, 104, 105, 106, 107, 108]
    log_end: [114, 115, 117, 118, 119, 120, 121, 122, 123, 125, 126, 127, 128, 129]
    block_alloc: [135, 136, 137, 139, 140, 141, 142, 143, 146]
    block_free: [152, 154, 155, 156, 157, 158]
    inode_load: [[164, 165]]
    inode_store: [[171, 172]]
    inode_block: [178, 179, 180, 181, 182]
    inode_grow: [188, 190, 191, 192, 193, 194, 195, 196, 198, 199]
    inode_shrink: [205, 206, 207, 209, 210, 211, 212, 213, 214, 215, 216, 217, 218, 220, 221, 223, 224,
      225]
    inode_read: [231, 232, 233, 235, 236, 237, 238, 239, 240, 241, 242, 243, 244, 245, 246, 248, 250]
    inode_write: [256, 257, 258, 260, 261, 262, 263, 264, 265, 266, 267, 268, 269, 270, 271, 272, 273,
      275, 276, 277, 278]
    inode_relink: [284, 286, 287, 288, 289, 290, 292]
    dir_lookup: [299, 300, 302, 303, 304, 305, 306, 307, 308, 309, 311]
    dir_set: [317, 318, 320, 321, 322, 323]
    dir_open: [329, 330, 332, 333, 334, 335, 336, 337, 338, 339, 342]
    fs_mount: [348, 350, 351, 352, 353, 354]
    fs_read: [361, 363, 364, 365]
    fs_write: [372, 374, 375, 376]
    fs_truncate: [382, 383, 385, 386, 387, 388, 389, 390, 391, 392, 393, 394]
    fs_link: [400, 402, 403, 404, 405, 406, 407]
    fs_unlink: [413, 415, 416, 417, 418]
    fs_rename: [424, 426, 427, 428, 429, 430, 431, 432, 433, 435]
    fs_available: [441, 442, 443, 445, 446, 447, 448, 449]
former_blind_name: te7fec2d1d04cc610
