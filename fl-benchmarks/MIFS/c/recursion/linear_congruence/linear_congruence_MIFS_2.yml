format_version: '2.0'
input_files: linear_congruence_MIFS_2.c
diff_file: linear_congruence_MIFS_2.diff
tests_file: linear_congruence_MIFS_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIFS
  category: recursion
  function: reduce
  lines: [42, 43]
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
  labels: []
  difficulty:
    failing_share: 0.145
    inputs: 200
  elements:
    extended_gcd: [28, 29, 30, 31, 32, 34, 35, 36, 37]
    reduce: [42, 43]
    solve: [47, 48, 50, 51, 52, 53, 55, 56]
    search: [61, 62, 63, 64, 65, 67, 69, 70, 71]
    main: [77, 78, 79, 80, 81, 83, 84, 85, 87, 88, 92]
former_blind_name: tb76d0648b4331195
