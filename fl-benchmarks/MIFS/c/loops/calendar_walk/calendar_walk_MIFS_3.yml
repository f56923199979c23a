format_version: '2.0'
input_files: calendar_walk_MIFS_3.c
diff_file: calendar_walk_MIFS_3.diff
tests_file: calendar_walk_MIFS_3.tests.json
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
  function: enter_month
  lines: [40, 42]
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
    failing_share: 0.065
    inputs: 200
  elements:
    is_leap: [22]
    month_length: [26, 27, 28, 29, 30, 32, 33, 35]
    enter_month: [39, 40, 41, 42]
    next_day: [47, 48, 49, 50, 52, 53, 55]
    previous_day: [60, 61, 62, 63, 65, 66, 67]
    ordinal: [72]
    main: [76, 77, 78, 79, 80, 81, 83, 84, 85, 86, 88, 89, 90, 92, 96, 97, 102]
former_blind_name: t930f9a966ffc2a57
