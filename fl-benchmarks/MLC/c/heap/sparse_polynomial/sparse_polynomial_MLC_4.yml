format_version: '2.0'
input_files: sparse_polynomial_MLC_4.c
diff_file: sparse_polynomial_MLC_4.diff
tests_file: sparse_polynomial_MLC_4.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MLC
  category: heap
  function: add_term
  lines: [48]
  omission: false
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
    failing_share: 0.145
    inputs: 200
  elements:
    set_next: [28, 29, 31]
    drop: [36, 37, 38]
    add_term: [42, 43, 44, 45, 46, 48, 49, 50, 51, 53, 55, 56, 57, 58, 59, 60]
    differentiate: [64, 65, 66, 67, 68, 69, 70, 72, 73, 75]
    main: [80, 81, 82, 84, 85, 86, 87, 88, 90, 91, 92, 93, 97, 98, 99, 100, 103, 104, 108]
former_blind_name: tdf36951620d0e795
