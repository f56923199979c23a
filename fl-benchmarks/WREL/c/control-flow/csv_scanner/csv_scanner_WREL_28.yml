format_version: '2.0'
input_files: csv_scanner_WREL_28.c
diff_file: csv_scanner_WREL_28.diff
tests_file: csv_scanner_WREL_28.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WREL
  category: control-flow
  function: write_field
  lines: [107]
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
  labels: []
  tells: []
  difficulty:
    failing_share: 0.495
    inputs: 200
  elements:
    append: [31, 32]
    end_field: [37, 38, 39, 40]
    scan: [44, 45, 46, 48, 50, 51, 53, 54, 56, 58, 59, 61, 63, 66, 67, 68, 71, 72]
    emit: [77, 78]
    needs_quotes: [82, 83, 84, 85, 88]
    write_field: [92, 93, 94, 95, 97, 98, 99, 100, 102, 104, 105, 107, 108]
former_blind_name: td4274d952999358f
