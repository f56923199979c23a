format_version: '2.0'
input_files: bresenham_line_MVIV_9.c
diff_file: bresenham_line_MVIV_9.diff
tests_file: bresenham_line_MVIV_9.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVIV
  category: loops
  function: main
  lines: [82]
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
    limits: cgroups+container
    rule: 2
  undefined_behaviour: uninitialized
  labels: [no-passing-test]
  difficulty:
    failing_share: 1.0
    inputs: 200
  elements:
    absolute: [18, 19, 21]
    direction: [25, 26, 27, 28, 29, 31]
    plot: [35, 36, 37]
    draw_straight: [41, 42, 43, 44]
    draw_line: [49, 50, 51, 52, 53, 54, 55, 57, 58, 59, 60, 61, 62, 63, 65, 66, 67, 70]
    main: [74, 75, 76, 77, 78, 80, 81, 82, 91]
former_blind_name: t2b85878a2dea4257
