format_version: '2.0'
input_files: csv_scanner_MVAE_1.c
diff_file: csv_scanner_MVAE_1.diff
tests_file: csv_scanner_MVAE_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVAE
  category: control-flow
  function: append
  lines: [29]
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
    failing_share: 0.845
    inputs: 200
  elements:
    append: [29]
    end_field: [34, 35, 36, 37]
    scan: [41, 42, 43, 45, 47, 48, 50, 51, 53, 55, 56, 58, 60, 63, 64, 65, 68, 69]
    emit: [74, 75]
    needs_quotes: [79, 80, 81, 82, 85]
    write_field: [89, 90, 91, 92, 94, 95, 96, 97, 99, 101, 102, 104, 105]
    main: [110, 111, 112, 113, 114, 115, 116, 117, 118, 120, 123, 131]
former_blind_name: t5515cff3ea9966da
