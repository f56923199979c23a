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
  format_version: 2
  type: MIFS
  category: arrays
  function: book
  lines: [21, 22]
  omission: true
  base:
    task: arrays/interval_merge.yml
    sha256: 32955d79b6f6a10dd772bb4b0e611569e1b36d4cf800a76098aee98280f467ec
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
    failing_share: 0.465
    inputs: 200
  elements:
    book: [21, 22]
    swap_bookings: [27, 28, 29, 30, 31, 32]
    sort_bookings: [36, 37, 38, 39]
    open_period: [46, 47, 48]
    merge: [52, 53, 54, 55, 56, 57, 58, 59]
    is_busy: [65, 66, 67, 68, 71]
    main: [75, 76, 77, 78, 79, 80, 82, 84, 90]
former_blind_name: t975b8886b8485cf3
