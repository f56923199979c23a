format_version: '2.0'
input_files: calibration_curve_MIA_5.c
diff_file: calibration_curve_MIA_5.diff
tests_file: calibration_curve_MIA_5.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIA
  category: floats
  function: convert
  lines: [61, 62]
  omission: true
  base:
    task: floats/calibration_curve.yml
    sha256: f3b72c3a301f2cec47c7b43711ad7da3e0c8a9e2027f7358765290517eead177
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
    failing_share: 0.35
    inputs: 200
  elements:
    find_segment: [23, 24, 25, 26, 29]
    scale: [34, 35, 36, 37, 39]
    reject: [43, 44]
    convert: [48, 49, 50, 51, 53, 54, 55, 57, 58, 59, 60, 61, 62, 64]
    expected_halves: [68]
    main: [72, 73, 74, 75, 79, 80, 85]
former_blind_name: t31f88592a716e8db
