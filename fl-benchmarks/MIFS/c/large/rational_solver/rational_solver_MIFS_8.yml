format_version: '2.0'
input_files: rational_solver_MIFS_8.c
diff_file: rational_solver_MIFS_8.diff
tests_file: rational_solver_MIFS_8.tests.json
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
  function: mag
  lines: [87]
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
  undefined_behaviour: none
  labels: []
  tells: []
  difficulty:
    failing_share: 0.24
    inputs: 200
  elements:
    gcd: [33, 35, 35, 36, 37, 38, 39, 41]
    mk: [46, 47, 49, 49, 50, 51, 52, 54, 55, 56, 57]
    add: [62, 62, 63, 63, 64, 64, 65]
    sub: [70, 71]
    mul: [76, 76, 77]
    quo: [82]
    mag: [87]
    cmp: [92, 94, 94, 95, 95, 96]
    flr: [101, 103, 103, 104]
    approx: [110, 111, 113, 113, 114, 115, 116, 117, 118, 118, 119, 120, 121, 123, 124, 125, 125, 126]
    setdim: [131, 133, 134, 135, 136, 137, 138]
    setel: [143, 143, 144, 145]
    transp: [150, 151, 153, 154, 155, 156, 157, 159, 160, 161, 162]
    norminf: [167, 168, 170, 171, 172, 173, 174, 174, 176]
    matvec: [181, 183, 184, 185, 186, 187]
    pivot: [193, 195, 196, 197, 198]
    swaprow: [203, 204, 206, 207, 208, 209, 211, 212, 213, 214, 216, 217, 218, 219]
    factor: [225, 226, 228, 228, 229, 230, 231, 232, 234, 235, 236, 237, 237, 238, 239, 240, 240, 241,
      242, 243, 244, 244, 245, 246, 249, 250]
    rank: [255, 256]
    det: [261, 262, 264, 264, 265, 266, 267, 268]
    fwdsub: [273, 275, 276, 277, 278, 279, 280, 280, 282]
    backsub: [287, 288, 290, 291, 292, 293, 294, 295, 296]
    solve: [303, 304, 306, 307, 307, 308, 309, 310, 311]
    kernel: [316, 317, 319, 320, 321, 322, 323, 324, 325, 327, 328, 329, 330, 332]
    invcol: [337, 338, 340, 340, 341, 342, 343, 344, 345]
    addnode: [351, 352, 354, 354, 355, 356, 356, 357, 358, 359, 360, 362, 363, 364, 365, 366]
    newton: [371, 372, 374, 374, 375, 376, 377, 378]
    coeffs: [384, 386, 386, 387, 388, 389, 390, 391, 392]
    horner: [397, 398, 400, 400, 401, 402, 403]
    deriv: [408, 410, 410, 411, 412, 413]
    integ: [418, 419, 421, 422, 423, 424, 425]
former_blind_name: t2961e62acac3fe6b
