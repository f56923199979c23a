format_version: '2.0'
input_files: calendar_walk_MIFS_1.c
diff_file: calendar_walk_MIFS_1.diff
tests_file: calendar_walk_MIFS_1.tests.json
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
  function: month_length
  lines: [28, 32]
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
    failing_share: 0.02
    inputs: 200
  elements:
    is_leap: [22]
    month_length: [26, 27, 28, 29, 30, 32]
    enter_month: [36, 37, 38, 39, 41, 42, 43]
    next_day: [48, 49, 50, 51, 53, 54, 56]
    previous_day: [61, 62, 63, 64, 66, 67, 68]
    ordinal: [73]
    main: [77, 78, 79, 80, 81, 82, 84, 85, 86, 87, 89, 90, 91, 93, 97, 98, 103]
former_blind_name: t782706db9266fbbe
