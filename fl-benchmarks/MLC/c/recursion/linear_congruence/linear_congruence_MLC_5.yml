format_version: '2.0'
input_files: linear_congruence_MLC_5.c
diff_file: linear_congruence_MLC_5.diff
tests_file: linear_congruence_MLC_5.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MLC
  category: recursion
  function: main
  lines: [86]
  omission: false
  base:
    task: recursion/linear_congruence.yml
    sha256: 62e686b089968e82069563cbb679e89100b571c3e6d8c0cb6e2d072ea246ee4f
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
    failing_share: 0.065
    inputs: 200
  elements:
    extended_gcd: [28, 29, 30, 31, 32, 34, 35, 36, 37]
    reduce: [42, 43, 44, 46]
    solve: [50, 51, 53, 54, 55, 56, 58, 59]
    search: [64, 65, 66, 67, 68, 70, 72, 73, 74]
    main: [80, 81, 82, 83, 84, 86, 87, 88, 90, 91, 95]
former_blind_name: tb8720485ddbf799b
