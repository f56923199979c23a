format_version: '2.0'
input_files: journal_fs_WRET_81.c
diff_file: journal_fs_WRET_81.diff
tests_file: journal_fs_WRET_81.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WRET
  category: large
  function: inode_write
  lines: [282]
  omission: false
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
  tells: ['clang:conditional-uninitialized']
  difficulty:
    failing_share: 0.69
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
    inode_grow: [190, 192, 193, 194, 195, 197, 198, 199, 200, 202, 203]
    inode_shrink: [209, 210, 211, 213, 214, 215, 216, 217, 218, 219, 220, 221, 222, 224, 225, 227, 228,
      229]
    inode_read: [235, 236, 237, 239, 240, 241, 242, 243, 244, 245, 246, 247, 248, 249, 250, 252, 254]
    inode_write: [260, 261, 262, 264, 265, 266, 267, 268, 269, 270, 271, 272, 273, 274, 275, 276, 277,
      279, 280, 281, 282]
    inode_relink: [288, 290, 291, 292, 293, 294, 296]
    dir_lookup: [303, 304, 306, 307, 308, 309, 310, 311, 312, 313, 315]
    dir_set: [321, 322, 324, 325, 326, 327]
    dir_open: [333, 334, 336, 337, 338, 339, 340, 341, 342, 343, 346]
    fs_mount: [352, 354, 355, 356, 357, 358]
    fs_read: [365, 367, 368, 369]
    fs_write: [376, 378, 379, 380]
    fs_truncate: [386, 387, 389, 390, 391, 392, 393, 394, 395, 396, 397, 398]
    fs_link: [404, 406, 407, 408, 409, 410, 411]
    fs_unlink: [417, 419, 420, 421, 422]
    fs_rename: [428, 430, 431, 432, 433, 434, 435, 436, 437, 439]
    fs_available: [445, 446, 447, 449, 450, 451, 452, 453]
former_blind_name: t5068ded621a2b3d9
