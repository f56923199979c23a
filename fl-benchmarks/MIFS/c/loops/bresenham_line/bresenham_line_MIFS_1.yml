format_version: '2.0'
input_files: bresenham_line_MIFS_1.c
diff_file: bresenham_line_MIFS_1.diff
tests_file: bresenham_line_MIFS_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIFS
  category: loops
  function: absolute
  lines: [20]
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
  tells: [unused-name]
  difficulty:
    failing_share: 0.6
    inputs: 200
  elements:
    absolute: [20]
    direction: [24, 25, 26, 27, 28, 30]
    plot: [34, 35, 36]
    draw_straight: [40, 41, 42, 43]
    draw_line: [48, 49, 50, 51, 52, 53, 54, 56, 57, 58, 59, 60, 61, 62, 64, 65, 66, 69]
former_blind_name: t0dca5cc14f5d5e87
