format_version: '2.0'
input_files: calendar_walk_MIEB_1.c
diff_file: calendar_walk_MIEB_1.diff
tests_file: calendar_walk_MIEB_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIEB
  category: loops
  function: month_length
  lines: [28, 29]
  omission: true
  base:
    task: loops/calendar_walk.yml
    sha256: bac1e5b30cf8f5a656e3af075b7fad2002332bfa5d6e72fc296195b40bf0df13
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
  tells: ['clang:unused-parameter', unused-name]
  difficulty:
    failing_share: 0.125
    inputs: 200
  elements:
    is_leap: [24]
    month_length: [28, 29, 30, 32]
    enter_month: [36, 37, 38, 39, 41, 42, 43]
    next_day: [48, 49, 50, 51, 53, 54, 56]
    previous_day: [61, 62, 63, 64, 66, 67, 68]
    walk: [73, 74, 75, 77]
former_blind_name: t28c3364c5b6d74f6
