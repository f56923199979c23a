format_version: '2.0'
input_files: calendar_walk_MULTI3_3.c
diff_file: calendar_walk_MULTI3_3.diff
tests_file: calendar_walk_MULTI3_3.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI3
  category: loops
  function: month_length
  lines: [30, 31, 52, 70]
  faults:
  - type: MIA
    made_by: coccinelle
    lines: [30, 31]
  - type: WREL
    made_by: coccinelle
    lines: [52]
  - type: WVAR
    made_by: coccinelle
    lines: [70]
  omission: false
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
    failing_share: 0.43
    inputs: 200
  elements:
    is_leap: [24]
    month_length: [28, 29, 30, 31, 32, 33, 35]
    enter_month: [39, 40, 41, 42, 44, 45, 46]
    next_day: [51, 52, 53, 54, 56, 57, 59]
    previous_day: [64, 65, 66, 67, 69, 70, 71]
    walk: [76, 77, 78, 80]
former_blind_name: tb2e26671da19390e
