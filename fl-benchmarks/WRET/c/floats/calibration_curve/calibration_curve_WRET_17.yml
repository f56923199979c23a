format_version: '2.0'
input_files: calibration_curve_WRET_17.c
diff_file: calibration_curve_WRET_17.diff
tests_file: calibration_curve_WRET_17.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WRET
  category: floats
  function: convert
  lines: [68]
  omission: false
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
  labels: [no-passing-test]
  tells: ['clang:deadcode.DeadStores', 'clang:unused-but-set-variable', unused-name]
  difficulty:
    failing_share: 1.0
    inputs: 200
  elements:
    find_segment: [25, 26, 27, 28, 31]
    scale: [36, 37, 38, 39, 41]
    reject: [45, 46]
    convert: [50, 51, 52, 53, 55, 56, 57, 59, 60, 61, 62, 63, 64, 65, 68]
former_blind_name: t6f006903fd2cce94
