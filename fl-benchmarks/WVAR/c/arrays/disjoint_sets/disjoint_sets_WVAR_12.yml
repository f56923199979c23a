format_version: '2.0'
input_files: disjoint_sets_WVAR_12.c
diff_file: disjoint_sets_WVAR_12.diff
tests_file: disjoint_sets_WVAR_12.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WVAR
  category: arrays
  function: find_root
  lines: [27]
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
  tells: []
  difficulty:
    failing_share: 0.045
    inputs: 200
  elements:
    find_root: [25, 26, 27, 28, 30]
    attach: [34, 35, 36]
    add_edge: [40, 41, 42, 43, 44, 46, 47, 49, 51]
former_blind_name: t321bc9bb3fcc210b
