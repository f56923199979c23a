format_version: '2.0'
input_files: calendar_walk_MIEB_2.c
diff_file: calendar_walk_MIEB_2.diff
tests_file: calendar_walk_MIEB_2.tests.json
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
  function: next_day
  lines: [54, 56, 58]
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
  tells: []
  difficulty:
    failing_share: 0.18
    inputs: 200
  elements:
    is_leap: [24]
    month_length: [28, 29, 30, 31, 32, 34, 35, 37]
    enter_month: [41, 42, 43, 44, 46, 47, 48]
    next_day: [53, 54, 55, 56, 58]
    previous_day: [62, 63, 64, 65, 67, 68, 69]
    walk: [74, 75, 76, 78]
former_blind_name: tfa0faa396ab817bf
