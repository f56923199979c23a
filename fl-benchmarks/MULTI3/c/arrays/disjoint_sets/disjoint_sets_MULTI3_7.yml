format_version: '2.0'
input_files: disjoint_sets_MULTI3_7.c
diff_file: disjoint_sets_MULTI3_7.diff
tests_file: disjoint_sets_MULTI3_7.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI3
  category: arrays
  function: find_root
  lines: [25, 26, 32, 45]
  faults:
  - type: MLPA
    made_by: coccinelle
    lines: [25, 26]
  - type: MLPA
    made_by: coccinelle
    lines: [32]
  - type: WPFV
    made_by: coccinelle
    lines: [45]
  omission: false
  base:
    task: arrays/disjoint_sets.yml
    sha256: f96d03070a5395b56887c6b6005ad374c10beaa6088183026fa9dedb302463e9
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
  tells: ['clang:deadcode.DeadStores', 'clang:unused-variable', unused-name]
  difficulty:
    failing_share: 0.94
    inputs: 200
  elements:
    find_root: [25, 26, 28]
    attach: [32]
    add_edge: [36, 37, 38, 39, 40, 42, 43, 45, 47]
former_blind_name: t1686df2092e2a00e
