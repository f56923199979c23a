format_version: '2.0'
input_files: elevator_MULTI2_30.c
diff_file: elevator_MULTI2_30.diff
tests_file: elevator_MULTI2_30.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI2
  category: control-flow
  function: serve
  lines: [44, 68, 69]
  faults:
  - type: MLPA
    made_by: coccinelle
    lines: [44]
  - type: MIA
    made_by: coccinelle
    lines: [68, 69]
  omission: true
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
  tells: ['clang:unreachable-code', 'clang:unused-parameter', unused-name]
  difficulty:
    failing_share: 1.0
    inputs: 200
  elements:
    any_call: [27, 28, 29, 30, 33]
    press: [37, 38, 39]
    serve: [44]
    choose_direction: [48, 49, 50, 51, 52, 53, 55]
    arrive: [61, 62, 63]
    tick: [68, 69, 70, 71, 72, 73, 75, 77, 78]
former_blind_name: te780e94e111d9193
