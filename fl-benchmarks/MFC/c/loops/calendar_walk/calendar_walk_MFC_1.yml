format_version: '2.0'
input_files: calendar_walk_MFC_1.c
diff_file: calendar_walk_MFC_1.diff
tests_file: calendar_walk_MFC_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MFC
  category: loops
  function: next_day
  lines: [52, 53]
  omission: true
  base:
    task: loops/calendar_walk.yml
    sha256: afbd2298ec2bdc9f77f9c4d2f2d2f4681eedcef2092ee21b44f56c8705377c31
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
    failing_share: 0.295
    inputs: 200
  elements:
    is_leap: [22]
    month_length: [26, 27, 28, 29, 30, 32, 33, 35]
    enter_month: [39, 40, 41, 42, 44, 45, 46]
    next_day: [51, 52, 53, 55, 56, 58]
    previous_day: [63, 64, 65, 66, 68, 69, 70]
    ordinal: [75]
    main: [79, 80, 81, 82, 83, 84, 86, 87, 88, 89, 91, 92, 93, 95, 99, 100, 105]
former_blind_name: t10c6e2d3591f4aa8
