format_version: '2.0'
input_files: descent_parser_MIFS_7.c
diff_file: descent_parser_MIFS_7.diff
tests_file: descent_parser_MIFS_7.tests.json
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
  function: scan
  lines: [66, 79]
  omission: true
  base:
    task: recursion/descent_parser.yml
    sha256: 10df2519380c7cfefc6845f827341a95926e6eb8f6664a4a9ca9097768d65b37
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
    failing_share: 0.325
    inputs: 200
  elements:
    fail: [23, 24]
    parse_term: [29, 30, 31, 33, 34, 35, 36, 37, 38, 39, 40, 41, 43, 44, 45, 46, 47, 50]
    parse_formula: [54, 55, 56, 58]
    scan: [63, 64, 65, 66, 67, 68, 70, 71, 72, 73, 75, 76, 78, 79, 81]
    main: [85, 86, 87, 88, 91, 92, 95]
former_blind_name: t7c7c824af4d14a2e
