format_version: '2.0'
input_files: signed_bignum_MIFS_1.c
diff_file: signed_bignum_MIFS_1.diff
tests_file: signed_bignum_MIFS_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIFS
  category: loops
  function: normalize
  lines: [23, 24, 25]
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
      gcc: 12.2.0
    limits: cgroups+container
    rule: 2
  undefined_behaviour: none
  labels: []
  difficulty:
    failing_share: 0.075
    inputs: 200
  elements:
    normalize: [22, 23, 24, 25]
    load: [31, 32, 33, 34, 35, 37]
    is_smaller: [41, 42, 44, 45, 46, 49]
    store_column: [54, 55, 56, 57, 59, 60]
    add_magnitudes: [64, 65, 66]
    subtract_magnitudes: [71, 72, 73, 74, 75, 76, 78, 80]
    add: [85, 86, 87, 88, 89, 90, 92, 94]
    main: [100, 101, 102, 103, 104, 105, 106, 108, 110, 111, 117]
former_blind_name: t7e93ff879727b091
