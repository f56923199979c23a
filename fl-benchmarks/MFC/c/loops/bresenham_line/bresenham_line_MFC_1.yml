format_version: '2.0'
input_files: bresenham_line_MFC_1.c
diff_file: bresenham_line_MFC_1.diff
tests_file: bresenham_line_MFC_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MFC
  category: loops
  function: draw_straight
  lines: [43, 44]
  omission: true
  base:
    task: loops/bresenham_line.yml
    sha256: 71a3cf3dbadfcb09096bc58b4c9ec0c3ebed4af53ba4a9ef18d71e5f6dbd3d10
  license: Apache-2.0
  oracle: assertion
  evidence:
    level: proved
    proved_by: [cbmc, esbmc]
    found_by: search
    confirmed_by: [cbmc, esbmc, replay]
    pinned: false
    strict: false
    tools:
      vfit: 0.1.0
      coccinelle: 1.1.1
      clang: 14.0.6
      gcc: 12.2.0
      cbmc: 6.6.0
      esbmc: 8.4.0
    limits: cgroups+container
    rule: 2
  undefined_behaviour: none
  labels: []
  tells: ['clang:unused-but-set-parameter']
  difficulty:
    failing_share: 0.49
    inputs: 200
  elements:
    absolute: [20, 21, 23]
    direction: [27, 28, 29, 30, 31, 33]
    plot: [37, 38, 39]
    draw_straight: [43, 44, 45]
    draw_line: [50, 51, 52, 53, 54, 55, 56, 58, 59, 60, 61, 62, 63, 64, 66, 67, 68, 71]
former_blind_name: tccfa0f82553f8a34
