format_version: '2.0'
input_files: descent_parser_MVAE_1.c
diff_file: descent_parser_MVAE_1.diff
tests_file: descent_parser_MVAE_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVAE
  category: recursion
  function: parse_term
  lines: [39, 41, 43]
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
    failing_share: 0.63
    inputs: 200
  elements:
    fail: [23, 24]
    parse_term: [29, 30, 31, 33, 34, 35, 36, 37, 38, 39, 40, 41, 43, 44, 45, 46, 49]
    parse_formula: [53, 54, 55, 57]
    scan: [62, 63, 64, 65, 66, 67, 69, 70, 71, 72, 74, 75, 77, 78, 79, 80, 81, 82, 85]
    main: [89, 90, 91, 92, 95, 96, 99]
former_blind_name: tc76835529f7882a3
