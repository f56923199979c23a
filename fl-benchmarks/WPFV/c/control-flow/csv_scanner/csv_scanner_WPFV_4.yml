format_version: '2.0'
input_files: csv_scanner_WPFV_4.c
diff_file: csv_scanner_WPFV_4.diff
tests_file: csv_scanner_WPFV_4.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: WPFV
  category: control-flow
  function: main
  lines: [121]
  omission: false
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
    failing_share: 0.14
    inputs: 200
  elements:
    append: [29, 30]
    end_field: [35, 36, 37, 38]
    scan: [42, 43, 44, 46, 48, 49, 51, 52, 54, 56, 57, 59, 61, 64, 65, 66, 69, 70]
    emit: [75, 76]
    needs_quotes: [80, 81, 82, 83, 86]
    write_field: [90, 91, 92, 93, 95, 96, 97, 98, 100, 102, 103, 105, 106]
    main: [111, 112, 113, 114, 115, 116, 117, 118, 119, 121, 124, 132]
former_blind_name: ta36cef5aecb77ecc
