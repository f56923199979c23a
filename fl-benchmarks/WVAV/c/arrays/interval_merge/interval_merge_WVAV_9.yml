format_version: '2.0'
input_files: interval_merge_WVAV_9.c
diff_file: interval_merge_WVAV_9.diff
tests_file: interval_merge_WVAV_9.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: WVAV
  category: arrays
  function: main
  lines: [80]
  omission: false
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
    failing_share: 0.085
    inputs: 200
  elements:
    book: [21, 22, 24, 25, 26, 27]
    swap_bookings: [32, 33, 34, 35, 36, 37]
    sort_bookings: [41, 42, 43, 44]
    open_period: [51, 52, 53]
    merge: [57, 58, 59, 60, 61, 62, 63, 64]
    is_busy: [70, 71, 72, 73, 76]
    main: [80, 81, 82, 83, 84, 85, 87, 89, 95]
former_blind_name: t49afc4601a6957d3
