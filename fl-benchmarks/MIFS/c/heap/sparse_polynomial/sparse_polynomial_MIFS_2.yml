format_version: '2.0'
input_files: sparse_polynomial_MIFS_2.c
diff_file: sparse_polynomial_MIFS_2.diff
tests_file: sparse_polynomial_MIFS_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIFS
  category: heap
  function: add_term
  lines: [49, 50]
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
      gcc: 12.2.0
    limits: cgroups+container
    rule: 2
  undefined_behaviour: none
  labels: []
  difficulty:
    failing_share: 0.075
    inputs: 200
  elements:
    set_next: [28, 29, 31]
    drop: [36, 37, 38]
    add_term: [42, 43, 44, 45, 46, 48, 49, 50, 52, 53, 54, 55, 56, 57]
    differentiate: [61, 62, 63, 64, 65, 66, 67, 69, 70, 72]
    main: [77, 78, 79, 81, 82, 83, 84, 85, 87, 88, 89, 90, 94, 95, 96, 97, 100, 101, 105]
former_blind_name: t98f500667806d19a
