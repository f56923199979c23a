format_version: '2.0'
input_files: signed_bignum_MVAV_3.c
diff_file: signed_bignum_MVAV_3.diff
tests_file: signed_bignum_MVAV_3.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVAV
  category: loops
  function: subtract_magnitudes
  lines: [78, 82]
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
    failing_share: 0.215
    inputs: 200
  elements:
    normalize: [22, 23, 24, 25, 28, 29]
    load: [34, 35, 36, 37, 38, 40]
    is_smaller: [44, 45, 47, 48, 49, 52]
    store_column: [57, 58, 59, 60, 62, 63]
    add_magnitudes: [67, 68, 69]
    subtract_magnitudes: [74, 75, 76, 77, 78, 80, 82]
    add: [87, 88, 89, 90, 91, 92, 94, 96]
    main: [102, 103, 104, 105, 106, 107, 108, 110, 112, 113, 119]
former_blind_name: tdc4dd5c1f1cf1304
