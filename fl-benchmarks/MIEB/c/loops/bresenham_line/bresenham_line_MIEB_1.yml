format_version: '2.0'
input_files: bresenham_line_MIEB_1.c
diff_file: bresenham_line_MIEB_1.diff
tests_file: bresenham_line_MIEB_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIEB
  category: loops
  function: direction
  lines: [25, 26]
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
    failing_share: 0.45
    inputs: 200
  elements:
    absolute: [18, 19, 21]
    direction: [25, 26, 27, 29]
    plot: [33, 34, 35]
    draw_straight: [39, 40, 41, 42]
    draw_line: [47, 48, 49, 50, 51, 52, 53, 55, 56, 57, 58, 59, 60, 61, 63, 64, 65, 68]
    main: [72, 73, 74, 75, 76, 78, 79, 80, 89]
former_blind_name: td620b4148de5de65
