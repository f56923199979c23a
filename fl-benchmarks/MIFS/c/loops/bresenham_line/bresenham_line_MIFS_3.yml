format_version: '2.0'
input_files: bresenham_line_MIFS_3.c
diff_file: bresenham_line_MIFS_3.diff
tests_file: bresenham_line_MIFS_3.tests.json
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
  function: draw_line
  lines: [60, 61]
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
    failing_share: 0.49
    inputs: 200
  elements:
    absolute: [18, 19, 21]
    direction: [25, 26, 27, 28, 29, 31]
    plot: [35, 36, 37]
    draw_straight: [41, 42, 43, 44]
    draw_line: [49, 50, 51, 52, 53, 54, 55, 57, 58, 59, 60, 61, 62, 63, 66]
    main: [70, 71, 72, 73, 74, 76, 77, 78, 87]
former_blind_name: t8cf3ec4dccda9963
