format_version: '2.0'
input_files: signed_bignum_MIA_2.c
diff_file: signed_bignum_MIA_2.diff
tests_file: signed_bignum_MIA_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIA
  category: loops
  function: normalize
  lines: [23, 24, 25, 28]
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
    failing_share: 0.6
    inputs: 200
  elements:
    normalize: [22, 23, 24, 25, 28]
    load: [32, 33, 34, 35, 36, 38]
    is_smaller: [42, 43, 45, 46, 47, 50]
    store_column: [55, 56, 57, 58, 60, 61]
    add_magnitudes: [65, 66, 67]
    subtract_magnitudes: [72, 73, 74, 75, 76, 77, 79, 81]
    add: [86, 87, 88, 89, 90, 91, 93, 95]
    main: [101, 102, 103, 104, 105, 106, 107, 109, 111, 112, 118]
former_blind_name: t865e8598b9728b25
