format_version: '2.0'
input_files: calibration_curve_MIA_1.c
diff_file: calibration_curve_MIA_1.diff
tests_file: calibration_curve_MIA_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIA
  category: floats
  function: find_segment
  lines: [26, 27]
  omission: true
  base:
    task: floats/calibration_curve.yml
    sha256: 63fa26201beae7c54386d23efcbcf165405ba3b7b243a9b3b8d8a890003e161a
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
  tells: ['clang:unused-parameter']
  difficulty:
    failing_share: 0.415
    inputs: 200
  elements:
    find_segment: [25, 26, 27, 29]
    scale: [34, 35, 36, 37, 39]
    reject: [43, 44]
    convert: [48, 49, 50, 51, 53, 54, 55, 57, 58, 59, 60, 61, 62, 63, 66]
former_blind_name: tc03a8ded1171bd4e
