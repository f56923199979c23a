format_version: '2.0'
input_files: probing_table_WEXP_18.c
diff_file: probing_table_WEXP_18.diff
tests_file: probing_table_WEXP_18.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WEXP
  category: arrays
  function: get
  lines: [76]
  omission: false
  base:
    task: arrays/probing_table.yml
    sha256: 5c4f07e5be10181210689a943d67375868eedd737fc2011eab0205e4d0de11e0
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
    failing_share: 0.15
    inputs: 200
  elements:
    slot_at: [25]
    find: [29, 30, 31, 32, 34, 35, 38]
    occupy: [42, 43, 44]
    put: [48, 49, 50, 51, 52, 54, 56]
    erase: [61, 62, 63, 65, 66, 68, 70]
    get: [74, 75, 76, 77, 79]
former_blind_name: tc6a13b3a75e2c17e
