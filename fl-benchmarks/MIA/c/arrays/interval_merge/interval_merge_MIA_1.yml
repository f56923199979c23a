format_version: '2.0'
input_files: interval_merge_MIA_1.c
diff_file: interval_merge_MIA_1.diff
tests_file: interval_merge_MIA_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIA
  category: arrays
  function: book
  lines: [23]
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
  tells: []
  difficulty:
    failing_share: 0.41
    inputs: 200
  elements:
    book: [23, 24, 25, 26, 27]
    swap_bookings: [32, 33, 34, 35, 36, 37]
    sort_bookings: [41, 42, 43, 44]
    open_period: [51, 52, 53]
    merge: [57, 58, 59, 60, 61, 62, 63, 64]
    is_busy: [70, 71, 72, 73, 76]
former_blind_name: tabf1a3b73932fef6
