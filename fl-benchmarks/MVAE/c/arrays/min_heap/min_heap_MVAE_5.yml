format_version: '2.0'
input_files: min_heap_MVAE_5.c
diff_file: min_heap_MVAE_5.diff
tests_file: min_heap_MVAE_5.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVAE
  category: arrays
  function: change_key
  lines: [62, 63]
  omission: true
  base:
    task: arrays/min_heap.yml
    sha256: 764c6c8e299a2802d498e8503a2af47d16355c37c1ecaadf8332c5cdd96165e8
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
    failing_share: 0.165
    inputs: 200
  elements:
    exchange: [18, 19, 20]
    parent_of: [24]
    sift_up: [28, 29, 30, 31]
    sift_down: [36, 37, 38, 39, 40, 41, 43, 44, 46, 47, 49, 50]
    heapify: [56, 57]
    change_key: [62, 63, 64, 66]
    extract_min: [71, 72, 73, 74, 75]
    occurrences: [79, 80, 81, 83]
    main: [87, 88, 89, 90, 92, 93, 95, 96, 97, 98, 99, 100, 101, 103, 110]
former_blind_name: t470942be1f1f6f62
