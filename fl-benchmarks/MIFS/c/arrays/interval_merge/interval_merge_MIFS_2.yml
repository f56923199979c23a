format_version: '2.0'
input_files: interval_merge_MIFS_2.c
diff_file: interval_merge_MIFS_2.diff
tests_file: interval_merge_MIFS_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIFS
  category: arrays
  function: book
  lines: [23, 24]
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
  tells: ['clang:deadcode.DeadStores', 'clang:unused-parameter', unused-name]
  difficulty:
    failing_share: 0.415
    inputs: 200
  elements:
    book: [23, 24]
    swap_bookings: [29, 30, 31, 32, 33, 34]
    sort_bookings: [38, 39, 40, 41]
    open_period: [48, 49, 50]
    merge: [54, 55, 56, 57, 58, 59, 60, 61]
    is_busy: [67, 68, 69, 70, 73]
former_blind_name: tf678c5eb92f2ebd3
