format_version: '2.0'
input_files: sparse_polynomial_MLPA_7.c
diff_file: sparse_polynomial_MLPA_7.diff
tests_file: sparse_polynomial_MLPA_7.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MLPA
  category: heap
  function: add_term
  lines: [56, 57]
  omission: true
  base:
    task: heap/sparse_polynomial.yml
    sha256: fa28e21b2244c96310ecbcc35bd65b7ea617ee889eccf07b49723e223fac8ae1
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
    limits: cgroups+container
    rule: 2
  undefined_behaviour: uninitialized
  labels: []
  difficulty:
    failing_share: 0.08
    inputs: 200
  elements:
    set_next: [28, 29, 31]
    drop: [36, 37, 38]
    add_term: [42, 43, 44, 45, 46, 48, 49, 50, 51, 53, 55, 56, 57, 58]
    differentiate: [62, 63, 64, 65, 66, 67, 68, 70, 71, 73]
    main: [78, 79, 80, 82, 83, 84, 85, 86, 88, 89, 90, 91, 95, 96, 97, 98, 101, 102, 106]
former_blind_name: tb0d0e5123e4a7716
