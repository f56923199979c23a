format_version: '2.0'
input_files: signed_bignum_MVIV_6.c
diff_file: signed_bignum_MVIV_6.diff
tests_file: signed_bignum_MVIV_6.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVIV
  category: loops
  function: main
  lines: [114]
  omission: true
  base:
    task: loops/signed_bignum.yml
    sha256: 983124ce85128f6cb0ff45d09d52c1ea3e4769b7fa43866f3fc4c626b3dcc1c0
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
  labels: [no-passing-test]
  difficulty:
    failing_share: 1.0
    inputs: 200
  elements:
    normalize: [22, 23, 24, 25, 28, 29]
    load: [34, 35, 36, 37, 38, 40]
    is_smaller: [44, 45, 47, 48, 49, 52]
    store_column: [57, 58, 59, 60, 62, 63]
    add_magnitudes: [67, 68, 69]
    subtract_magnitudes: [74, 75, 76, 77, 78, 79, 81, 83]
    add: [88, 89, 90, 91, 92, 93, 95, 97]
    main: [103, 104, 105, 106, 107, 108, 109, 111, 113, 114, 120]
former_blind_name: t2ed165320ba0b76f
