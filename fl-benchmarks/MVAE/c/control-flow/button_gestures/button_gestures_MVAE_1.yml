format_version: '2.0'
input_files: button_gestures_MVAE_1.c
diff_file: button_gestures_MVAE_1.diff
tests_file: button_gestures_MVAE_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVAE
  category: control-flow
  function: debounce
  lines: [31, 32]
  omission: true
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
  labels: []
  difficulty:
    failing_share: 0.77
    inputs: 200
  elements:
    debounce: [25, 26, 27, 29, 31, 32, 33, 35]
    report: [39, 40, 41, 43]
    enter: [47, 48]
    on_press: [52, 53, 54, 56]
    on_release: [61, 62, 64]
    on_timeout: [69, 70, 71, 73, 74]
    sample: [79, 80, 82, 83, 84, 86]
    main: [92, 93, 94, 95, 97, 98, 99, 100, 102, 120]
former_blind_name: t854b44f85d9b7430
