format_version: '2.0'
input_files: hanoi_towers_WVAV_1.c
diff_file: hanoi_towers_WVAV_1.diff
tests_file: hanoi_towers_WVAV_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: WVAV
  category: recursion
  function: main
  lines: [69]
  omission: false
  base:
    task: recursion/hanoi_towers.yml
    sha256: 1ef23a2bea6df9db15a394ad676ad5b4aa17115eef5ae443cf0f6a09a207230a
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
  labels: [no-passing-test]
  difficulty:
    failing_share: 1.0
    inputs: 200
  elements:
    third_peg: [21]
    place: [27, 28]
    move_disk: [34, 35, 36]
    move_tower: [40, 41, 42, 43, 44]
    gather: [50, 51, 53, 54, 55, 57, 58, 59, 60, 61]
    main: [66, 67, 68, 69, 71, 72, 73, 74, 75, 76, 77, 81, 87]
former_blind_name: tf420b005dd01d0f0
