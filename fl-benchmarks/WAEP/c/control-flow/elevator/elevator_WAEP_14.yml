format_version: '2.0'
input_files: elevator_WAEP_14.c
diff_file: elevator_WAEP_14.diff
tests_file: elevator_WAEP_14.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: WAEP
  category: control-flow
  function: tick
  lines: [81]
  omission: false
  base:
    task: control-flow/elevator.yml
    sha256: e8e7c79c8542be561f1e2230e98cb42de487c410a03234a8b31c23361fb7ad19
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
    failing_share: 0.73
    inputs: 200
  elements:
    any_call: [25, 26, 27, 28, 31]
    press: [35, 36, 37]
    serve: [42, 43, 44, 45]
    choose_direction: [49, 50, 51, 52, 53, 54, 56]
    arrive: [62, 63, 64]
    tick: [69, 70, 71, 72, 74, 75, 76, 78, 80, 81]
    main: [86, 87, 88, 90, 91, 92, 93, 94, 95, 96, 97, 98, 99, 101, 108, 112]
former_blind_name: t9cce3350d5a5db89
