format_version: '2.0'
input_files: hanoi_towers_MFC_1.c
diff_file: hanoi_towers_MFC_1.diff
tests_file: hanoi_towers_MFC_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MFC
  category: recursion
  function: move_disk
  lines: [34, 35]
  omission: true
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
  labels: []
  difficulty:
    failing_share: 0.745
    inputs: 200
  elements:
    third_peg: [21]
    place: [27, 28]
    move_disk: [34, 35]
    move_tower: [39, 40, 41, 42, 43]
    gather: [49, 50, 52, 53, 54, 56, 57, 58, 59, 60]
    main: [65, 66, 67, 68, 70, 71, 72, 73, 74, 75, 76, 80, 86]
former_blind_name: t0e64de3b7213c6f4
