format_version: '2.0'
input_files: gap_buffer_MVAV_1.c
diff_file: gap_buffer_MVAV_1.diff
tests_file: gap_buffer_MVAV_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVAV
  category: arrays
  function: insert
  lines: [46]
  omission: true
  base:
    task: arrays/gap_buffer.yml
    sha256: 64a97c8aa593e51ea33fcf1734c43f728d701837689a6dcb08513eae2eb72249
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
    failing_share: 0.82
    inputs: 200
  elements:
    copy_cell: [23]
    move_left: [27, 28, 30, 31, 32]
    move_right: [36, 37, 38, 39]
    insert: [44, 45, 46]
    press: [51, 52, 53, 54, 55, 56, 57, 58, 59, 60]
    press_in_model: [65, 66, 67, 69, 70, 72, 73, 75, 76, 78, 79]
    main: [84, 85, 86, 87, 88, 89, 98]
former_blind_name: te99d41f5762f17ec
