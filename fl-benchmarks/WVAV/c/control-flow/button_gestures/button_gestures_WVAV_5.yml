format_version: '2.0'
input_files: button_gestures_WVAV_5.c
diff_file: button_gestures_WVAV_5.diff
tests_file: button_gestures_WVAV_5.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: WVAV
  category: control-flow
  function: debounce
  lines: [27]
  omission: false
  base:
    task: control-flow/button_gestures.yml
    sha256: 7c966a5dca944174833e8b01e58c0607ec1823dcbff963f3f04fe7ffb9cbf558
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
  labels: [no-passing-test]
  difficulty:
    failing_share: 1.0
    inputs: 200
  elements:
    debounce: [25, 26, 27, 29, 31, 32, 33, 34, 36]
    report: [40, 41, 42, 44]
    enter: [48, 49]
    on_press: [53, 54, 55, 57]
    on_release: [62, 63, 65]
    on_timeout: [70, 71, 72, 74, 75]
    sample: [80, 81, 83, 84, 85, 87]
    main: [93, 94, 95, 96, 98, 99, 100, 101, 103, 121]
former_blind_name: t923492d53ac17e8c
