format_version: '2.0'
input_files: csv_scanner_MIEB_1.c
diff_file: csv_scanner_MIEB_1.diff
tests_file: csv_scanner_MIEB_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIEB
  category: control-flow
  function: scan
  lines: [46, 48]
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
    failing_share: 0.645
    inputs: 200
  elements:
    append: [29, 30]
    end_field: [35, 36, 37, 38]
    scan: [42, 43, 44, 46, 48, 49, 50, 52, 53, 55, 57, 60, 61, 62, 65, 66]
    emit: [71, 72]
    needs_quotes: [76, 77, 78, 79, 82]
    write_field: [86, 87, 88, 89, 91, 92, 93, 94, 96, 98, 99, 101, 102]
    main: [107, 108, 109, 110, 111, 112, 113, 114, 115, 117, 120, 128]
former_blind_name: t47fdc5cc89c2a5ba
