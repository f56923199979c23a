format_version: '2.0'
input_files: interval_merge_MIFS_1.c
diff_file: interval_merge_MIFS_1.diff
tests_file: interval_merge_MIFS_1.tests.json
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
  lines: [21]
  omission: true
  base:
    task: arrays/interval_merge.yml
    sha256: 32955d79b6f6a10dd772bb4b0e611569e1b36d4cf800a76098aee98280f467ec
  license: Apache-2.0
  oracle: assertion
  evidence:
    level: proved
    proved_by: [cbmc]
    found_by: verifier
    confirmed_by: [cbmc, replay]
    pinned: false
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
    failing_share: 0.0
    inputs: 200
  elements:
    book: [21, 22, 23, 24]
    swap_bookings: [29, 30, 31, 32, 33, 34]
    sort_bookings: [38, 39, 40, 41]
    open_period: [48, 49, 50]
    merge: [54, 55, 56, 57, 58, 59, 60, 61]
    is_busy: [67, 68, 69, 70, 73]
    main: [77, 78, 79, 80, 81, 82, 84, 86, 92]
former_blind_name: t6e276b0c2255782b
