format_version: '2.0'
input_files: sample_summary_MULTI2_23.c
diff_file: sample_summary_MULTI2_23.diff
tests_file: sample_summary_MULTI2_23.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI2
  category: floats
  function: insert
  lines: [35, 52]
  faults:
  - type: WAEP
    made_by: coccinelle
    lines: [35]
  - type: WVAR
    made_by: coccinelle
    lines: [52]
  omission: false
  base:
    task: floats/sample_summary.yml
    sha256: 6aac915ba10d0fddd8084ea147bcf8a889ba4414c62fa3905569b54295d7a239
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
    failing_share: 0.445
    inputs: 200
  elements:
    shift_up: [28]
    insert: [32, 33, 34, 35, 36, 39, 40]
    record: [44, 45, 47]
    median: [52, 53, 54, 56]
    summarize: [60, 61, 63, 64, 65, 66]
former_blind_name: t002bf78ad3aa7f64
