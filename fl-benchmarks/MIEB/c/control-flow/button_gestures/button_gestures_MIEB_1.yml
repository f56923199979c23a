format_version: '2.0'
input_files: button_gestures_MIEB_1.c
diff_file: button_gestures_MIEB_1.diff
tests_file: button_gestures_MIEB_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIEB
  category: control-flow
  function: debounce
  lines: [27, 28]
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
  labels: [no-passing-test]
  tells: []
  difficulty:
    failing_share: 1.0
    inputs: 200
  elements:
    debounce: [27, 28, 29, 30, 31, 32, 34]
    enter: [46, 47]
    on_press: [51, 52, 53, 55]
    on_release: [60, 61, 63]
    on_timeout: [68, 69, 70, 72, 73]
    sample: [78, 79, 81, 82, 83, 85]
former_blind_name: t64cfc11ed66a7817
