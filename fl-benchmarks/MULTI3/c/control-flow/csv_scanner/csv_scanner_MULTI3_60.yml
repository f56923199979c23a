format_version: '2.0'
input_files: csv_scanner_MULTI3_60.c
diff_file: csv_scanner_MULTI3_60.diff
tests_file: csv_scanner_MULTI3_60.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI3
  category: control-flow
  function: end_field
  lines: [37, 81, 90]
  faults:
  - type: MLPA
    made_by: coccinelle
    lines: [37]
  - type: WVAR
    made_by: coccinelle
    lines: [81]
  - type: WVAR
    made_by: coccinelle
    lines: [90]
  omission: false
  base:
    task: control-flow/csv_scanner.yml
    sha256: c18aa455ed50adfa4bcaf9b638c18761c6fb495584cf4e7c8eec3b27e670966b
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
  labels: [no-passing-test]
  tells: [unused-name]
  difficulty:
    failing_share: 1.0
    inputs: 200
  elements:
    append: [31, 32]
    end_field: [37]
    scan: [41, 42, 43, 45, 47, 48, 50, 51, 53, 55, 56, 58, 60, 63, 64, 65, 68, 69]
    emit: [74, 75]
    needs_quotes: [79, 80, 81, 82, 85]
    write_field: [89, 90, 91, 92, 94, 95, 96, 97, 99, 101, 102, 104, 105]
former_blind_name: t2be2a3654017442d
