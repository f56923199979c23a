format_version: '2.0'
input_files: rational_solver_MLPA_23.c
diff_file: rational_solver_MLPA_23.diff
tests_file: rational_solver_MLPA_23.tests.json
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
  function: swaprow
  lines: [207, 208]
  omission: true
  base:
    task: large/rational_solver.yml
    sha256: d2129f021efd5f5cd927b41337b16876e62851d63f2d4847e081858739b3451f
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
  undefined_behaviour: uninitialized
  labels: []
  tells: ['clang:uninitialized']
  difficulty:
    failing_share: 0.395
    inputs: 200
  elements:
    gcd: [33, 35, 35, 36, 37, 38, 39, 41]
    mk: [46, 47, 49, 49, 50, 51, 52, 54, 55, 56, 57]
    add: [62, 62, 63, 63, 64, 64, 65]
    sub: [70, 71]
    mul: [76, 76, 77]
    quo: [82]
    mag: [87, 87, 88]
    cmp: [93, 95, 95, 96, 96, 97]
    flr: [102, 104, 104, 105]
    approx: [111, 112, 114, 114, 115, 116, 117, 118, 119, 119, 120, 121, 122, 124, 125, 126, 126, 127]
    setdim: [132, 134, 135, 136, 137, 138, 139]
    setel: [144, 144, 145, 146]
    transp: [151, 152, 154, 155, 156, 157, 158, 160, 161, 162, 163]
    norminf: [168, 169, 171, 172, 173, 174, 175, 175, 177]
    matvec: [182, 184, 185, 186, 187, 188]
    pivot: [194, 196, 197, 198, 199]
    swaprow: [204, 205, 207, 208, 210, 211, 212, 213, 215, 216, 217, 218]
    factor: [224, 225, 227, 227, 228, 229, 230, 231, 233, 234, 235, 236, 236, 237, 238, 239, 239, 240,
      241, 242, 243, 243, 244, 245, 248, 249]
    rank: [254, 255]
    det: [260, 261, 263, 263, 264, 265, 266, 267]
    fwdsub: [272, 274, 275, 276, 277, 278, 279, 279, 281]
    backsub: [286, 287, 289, 290, 291, 292, 293, 294, 295]
    solve: [302, 303, 305, 306, 306, 307, 308, 309, 310]
    kernel: [315, 316, 318, 319, 320, 321, 322, 323, 324, 326, 327, 328, 329, 331]
    invcol: [336, 337, 339, 339, 340, 341, 342, 343, 344]
    addnode: [350, 351, 353, 353, 354, 355, 355, 356, 357, 358, 359, 361, 362, 363, 364, 365]
    newton: [370, 371, 373, 373, 374, 375, 376, 377]
    coeffs: [383, 385, 385, 386, 387, 388, 389, 390, 391]
    horner: [396, 397, 399, 399, 400, 401, 402]
    deriv: [407, 409, 409, 410, 411, 412]
    integ: [417, 418, 420, 421, 422, 423, 424]
former_blind_name: t5442d9a5dbc9eec6
