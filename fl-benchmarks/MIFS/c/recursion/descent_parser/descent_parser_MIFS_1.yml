format_version: '2.0'
input_files: descent_parser_MIFS_1.c
diff_file: descent_parser_MIFS_1.diff
tests_file: descent_parser_MIFS_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIFS
  category: recursion
  function: parse_term
  lines: [31]
  omission: true
  base:
    task: recursion/descent_parser.yml
    sha256: b1416aa73cb8227dca76bc0fc0b606764c39614a44bd7a08136c8e8322cce5d1
  license: Apache-2.0
  oracle: assertion
  evidence:
    level: proved
    proved_by: [cbmc, esbmc]
    found_by: search
    confirmed_by: [cbmc, esbmc, replay]
    pinned: false
    strict: false
    tools:
      vfit: 0.1.0
      coccinelle: 1.1.1
      clang: 14.0.6
      gcc: 12.2.0
      cbmc: 6.6.0
      esbmc: 8.4.0
    limits: cgroups+container
    rule: 2
  undefined_behaviour: none
  labels: []
  tells: []
  difficulty:
    failing_share: 0.31
    inputs: 200
  elements:
    fail: [25, 26]
    parse_term: [31, 32, 33, 34, 35, 36, 37, 38, 39, 41, 42, 43, 44, 45, 48]
    parse_formula: [52, 53, 54, 56]
former_blind_name: t8fcd762d251c62af
