format_version: '2.0'
input_files: button_gestures_MVIV_1.c
diff_file: button_gestures_MVIV_1.diff
tests_file: button_gestures_MVIV_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MVIV
  category: control-flow
  function: debounce
  lines: [27]
  omission: true
  base:
    task: control-flow/button_gestures.yml
    sha256: a7e8c0240678eecb35ed23d500ff35f240716f9368d52adcf257c23676559478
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
      cbmc: 6.6.0
      esbmc: 8.4.0
    limits: cgroups+container
    rule: 2
  undefined_behaviour: uninitialized
  labels: []
  tells: ['clang:sometimes-uninitialized']
  difficulty:
    failing_share: 0.67
    inputs: 200
  elements:
    debounce: [27, 28, 29, 31, 33, 34, 35, 36, 38]
    enter: [50, 51]
    on_press: [55, 56, 57, 59]
    on_release: [64, 65, 67]
    on_timeout: [72, 73, 74, 76, 77]
    sample: [82, 83, 85, 86, 87, 89]
former_blind_name: tfcc6cec4d15fa812
