format_version: '2.0'
input_files: descent_parser_MIA_3.c
diff_file: descent_parser_MIA_3.diff
tests_file: descent_parser_MIA_3.tests.json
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
  function: parse_term
  lines: [38, 39]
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
    failing_share: 0.545
    inputs: 200
  elements:
    fail: [23, 24]
    parse_term: [29, 30, 31, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 48]
    parse_formula: [52, 53, 54, 56]
    scan: [61, 62, 63, 64, 65, 66, 68, 69, 70, 71, 73, 74, 76, 77, 78, 79, 80, 81, 84]
    main: [88, 89, 90, 91, 94, 95, 98]
former_blind_name: tb07f51cf47fc528a
