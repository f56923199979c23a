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
  format_version: 2
  type: MIFS
  category: loops
  function: absolute
  lines: [18]
  omission: true
  base:
    task: loops/bresenham_line.yml
    sha256: 7875ccc72519349edc692899cae3be2bdb95eb3a509c3f1a71d103093fca44ef
  license: Apache-2.0
  oracle: assertion
  evidence:
    level: proved
    proved_by: [cbmc]
    found_by: search
    confirmed_by: [cbmc, replay]
    pinned: true
    strict: false
    tools:
      vfit: 0.1.0
      coccinelle: 1.1.1
      clang: 14.0.6
      cbmc: 6.6.0
      gcc: 12.2.0
    limits: cgroups+container
    rule: 2
  undefined_behaviour: none
  labels: []
  difficulty:
    failing_share: 0.645
    inputs: 200
  elements:
    absolute: [18]
    direction: [22, 23, 24, 25, 26, 28]
    plot: [32, 33, 34]
    draw_straight: [38, 39, 40, 41]
    draw_line: [46, 47, 48, 49, 50, 51, 52, 54, 55, 56, 57, 58, 59, 60, 62, 63, 64, 67]
    main: [71, 72, 73, 74, 75, 77, 78, 79, 88]
former_blind_name: t36b08fa9123a76cc
