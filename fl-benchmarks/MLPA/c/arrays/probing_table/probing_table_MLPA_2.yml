format_version: '2.0'
input_files: probing_table_MLPA_2.c
diff_file: probing_table_MLPA_2.diff
tests_file: probing_table_MLPA_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MLPA
  category: arrays
  function: occupy
  lines: [42]
  omission: true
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
  tells: ['clang:unused-parameter', unused-name]
  difficulty:
    failing_share: 0.93
    inputs: 200
  elements:
    slot_at: [25]
    find: [29, 30, 31, 32, 34, 35, 38]
    occupy: [42]
    put: [46, 47, 48, 49, 50, 52, 54]
    erase: [59, 60, 61, 63, 64, 66, 68]
    get: [72, 73, 74, 75, 77]
former_blind_name: tf95b6ac53bba0a99
