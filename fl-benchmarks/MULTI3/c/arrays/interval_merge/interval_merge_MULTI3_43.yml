format_version: '2.0'
input_files: interval_merge_MULTI3_43.c
diff_file: interval_merge_MULTI3_43.diff
tests_file: interval_merge_MULTI3_43.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI3
  category: arrays
  function: swap_bookings
  lines: [35, 40, 62]
  faults:
  - type: MLPA
    made_by: coccinelle
    lines: [35]
  - type: WCON
    made_by: coccinelle
    lines: [40]
  - type: WOPR
    made_by: coccinelle
    lines: [62]
  omission: false
  base:
    task: arrays/interval_merge.yml
    sha256: 777787254794434dd3eb0a6ef59603d9e590c923d2bb617176e32886748f165b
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
  tells: ['clang:deadcode.DeadStores', 'clang:unused-parameter', 'clang:unused-variable', unused-name]
  difficulty:
    failing_share: 0.115
    inputs: 200
  elements:
    book: [23, 24, 26, 27, 28, 29]
    swap_bookings: [34, 35]
    sort_bookings: [39, 40, 41, 42]
    open_period: [49, 50, 51]
    merge: [55, 56, 57, 58, 59, 60, 61, 62]
    is_busy: [68, 69, 70, 71, 74]
former_blind_name: tf97b2722ad9bafe8
