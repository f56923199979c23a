format_version: '2.0'
input_files: interval_merge_MLPA_7.c
diff_file: interval_merge_MLPA_7.diff
tests_file: interval_merge_MLPA_7.tests.json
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
  function: swap_bookings
  lines: [36]
  omission: true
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
  tells: ['clang:deadcode.DeadStores', 'clang:unused-variable']
  difficulty:
    failing_share: 0.05
    inputs: 200
  elements:
    book: [23, 24, 26, 27, 28, 29]
    swap_bookings: [34, 35, 36]
    sort_bookings: [40, 41, 42, 43]
    open_period: [50, 51, 52]
    merge: [56, 57, 58, 59, 60, 61, 62, 63]
    is_busy: [69, 70, 71, 72, 75]
former_blind_name: ta1237cee4b516325
