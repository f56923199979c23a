format_version: '2.0'
input_files: small_vector_MULTI2_30.c
diff_file: small_vector_MULTI2_30.diff
tests_file: small_vector_MULTI2_30.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI2
  category: heap
  function: move_to
  lines: [32, 68]
  faults:
  - type: WVAR
    made_by: coccinelle
    lines: [32]
  - type: WEXP
    made_by: coccinelle
    lines: [68]
  omission: false
  base:
    task: heap/small_vector.yml
    sha256: 57af5c528e668ebb14b6673b41b512b19f7098098bcb0ffd41205e26fd0e8dfd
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
  tells: ['clang:unused-parameter']
  difficulty:
    failing_share: 0.56
    inputs: 200
  elements:
    move_to: [31, 32, 34, 35, 36, 38]
    fit: [43, 44, 45, 46, 47, 48, 49, 50]
    insert: [55, 57, 58, 59, 62, 63]
    erase: [67, 68, 69, 72, 73]
former_blind_name: tcd37d474de8627c1
