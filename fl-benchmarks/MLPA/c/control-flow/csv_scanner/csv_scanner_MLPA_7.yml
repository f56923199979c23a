format_version: '2.0'
input_files: csv_scanner_MLPA_7.c
diff_file: csv_scanner_MLPA_7.diff
tests_file: csv_scanner_MLPA_7.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MLPA
  category: control-flow
  function: end_field
  lines: [36]
  omission: true
  base:
    task: control-flow/csv_scanner.yml
    sha256: cc6f5c76b7aa0bcccaa342d70fae2b7d95727c1861afadb89bf1b7ea8a1a3806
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
    append: [29, 30]
    end_field: [35, 36]
    scan: [40, 41, 42, 44, 46, 47, 49, 50, 52, 54, 55, 57, 59, 62, 63, 64, 67, 68]
    emit: [73, 74]
    needs_quotes: [78, 79, 80, 81, 84]
    write_field: [88, 89, 90, 91, 93, 94, 95, 96, 98, 100, 101, 103, 104]
    main: [109, 110, 111, 112, 113, 114, 115, 116, 117, 119, 122, 130]
former_blind_name: t0aaa7092df940423
