format_version: '2.0'
input_files: button_gestures_MLPA_2.c
diff_file: button_gestures_MLPA_2.diff
tests_file: button_gestures_MLPA_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MLPA
  category: control-flow
  function: debounce
  lines: [34, 36]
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
      gcc: 12.2.0
      cbmc: 6.6.0
      esbmc: 8.4.0
    limits: cgroups+container
    rule: 2
  undefined_behaviour: none
  labels: []
  tells: []
  difficulty:
    failing_share: 0.67
    inputs: 200
  elements:
    debounce: [27, 28, 29, 31, 33, 34, 36]
    enter: [48, 49]
    on_press: [53, 54, 55, 57]
    on_release: [62, 63, 65]
    on_timeout: [70, 71, 72, 74, 75]
    sample: [80, 81, 83, 84, 85, 87]
former_blind_name: t8330fae92ce5e0e5
