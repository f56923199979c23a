format_version: '2.0'
input_files: elevator_WREL_13.c
diff_file: elevator_WREL_13.diff
tests_file: elevator_WREL_13.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WREL
  category: control-flow
  function: any_call
  lines: [29]
  omission: false
  base:
    task: control-flow/elevator.yml
    sha256: 7cbdc33987b56fb72b3e4e8d3f3cacfb63fc63d924a0f073e7af82ee56244ac0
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
    failing_share: 0.415
    inputs: 200
  elements:
    any_call: [27, 28, 29, 30, 33]
    press: [37, 38, 39]
    serve: [44, 45, 46, 47]
    choose_direction: [51, 52, 53, 54, 55, 56, 58]
    arrive: [64, 65, 66]
    tick: [71, 72, 73, 74, 76, 77, 78, 80, 82, 83]
former_blind_name: tb13fd2081bb558d8
