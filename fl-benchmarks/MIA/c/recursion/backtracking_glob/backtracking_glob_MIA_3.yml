format_version: '2.0'
input_files: backtracking_glob_MIA_3.c
diff_file: backtracking_glob_MIA_3.diff
tests_file: backtracking_glob_MIA_3.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIA
  category: recursion
  function: match
  lines: [37, 43, 44]
  omission: true
  base:
    task: recursion/backtracking_glob.yml
    sha256: cd22e8a6923f8686a29b9fda2b0021ec2a0886fc434a31aac5bd543ed59dd220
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
    failing_share: 0.215
    inputs: 200
  elements:
    accepts: [24]
    record: [29]
    match: [33, 34, 36, 37, 38, 39, 40, 41, 44, 45, 47]
    run_automaton: [51, 52, 53, 54, 56, 57, 58, 59, 62, 65]
    check_captures: [69, 70, 74]
    main: [80, 81, 82, 83, 84, 86, 87, 90, 95, 96, 98]
former_blind_name: t19069a349b835ebe
