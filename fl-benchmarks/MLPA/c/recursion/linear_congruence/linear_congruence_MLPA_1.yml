format_version: '2.0'
input_files: linear_congruence_MLPA_1.c
diff_file: linear_congruence_MLPA_1.diff
tests_file: linear_congruence_MLPA_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MLPA
  category: recursion
  function: extended_gcd
  lines: [28, 29]
  omission: true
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
  labels: [no-passing-test]
  difficulty:
    failing_share: 1.0
    inputs: 200
  elements:
    extended_gcd: [28, 29, 30, 32, 33, 34, 35]
    reduce: [40, 41, 42, 44]
    solve: [48, 49, 51, 52, 53, 54, 56, 57]
    search: [62, 63, 64, 65, 66, 68, 70, 71, 72]
    main: [78, 79, 80, 81, 82, 84, 85, 86, 88, 89, 93]
former_blind_name: t18f6a80d50dbc662
