format_version: '2.0'
input_files: sparse_polynomial_WOPR_6.c
diff_file: sparse_polynomial_WOPR_6.diff
tests_file: sparse_polynomial_WOPR_6.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WOPR
  category: heap
  function: add_term
  lines: [51]
  omission: false
  base:
    task: heap/sparse_polynomial.yml
    sha256: a329e0c777b31b952734f543bcfdce0f78d81b9a47bcbc207c20202bf9c7b575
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
  tells: ['clang:implicit-int-conversion']
  difficulty:
    failing_share: 0.19
    inputs: 200
  elements:
    set_next: [30, 31, 33]
    drop: [38, 39, 40]
    add_term: [44, 45, 46, 47, 48, 50, 51, 52, 53, 55, 57, 58, 59, 60, 61, 62]
    differentiate: [66, 67, 68, 69, 70, 71, 72, 74, 75, 77]
former_blind_name: t38b34e18e8896dfc
