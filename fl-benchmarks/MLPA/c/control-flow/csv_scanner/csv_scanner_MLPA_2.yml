format_version: '2.0'
input_files: csv_scanner_MLPA_2.c
diff_file: csv_scanner_MLPA_2.diff
tests_file: csv_scanner_MLPA_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MLPA
  category: control-flow
  function: end_field
  lines: [37]
  omission: true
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
    end_field: [37, 38]
    scan: [42, 43, 44, 46, 48, 49, 51, 52, 54, 56, 57, 59, 61, 64, 65, 66, 69, 70]
    emit: [75, 76]
    needs_quotes: [80, 81, 82, 83, 86]
    write_field: [90, 91, 92, 93, 95, 96, 97, 98, 100, 102, 103, 105, 106]
former_blind_name: tca827c1edb0873f6
