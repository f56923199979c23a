format_version: '2.0'
input_files: stack_machine_MLPA_1.c
diff_file: stack_machine_MLPA_1.diff
tests_file: stack_machine_MLPA_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MLPA
  category: control-flow
  function: emit
  lines: [24]
  omission: true
  base:
    task: control-flow/stack_machine.yml
    sha256: 610dad0fa93b247fea354e305ba184bae13580a6fd1734f18cd8c2bf1814a843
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
    emit: [24]
    compile: [28, 29, 30, 32, 33, 35, 37, 38, 40, 41, 42, 43, 45, 47, 48, 49]
    push: [55, 56]
    pop: [61, 62]
    run_binary: [66, 67, 68, 69, 70, 71, 72, 73, 74, 76]
    run_unary: [81, 82, 83, 85, 86, 87, 89, 90]
    step: [96, 97, 98, 99, 101, 102, 104, 105, 109, 110, 112, 113]
    main: [118, 119, 120, 121, 122, 123, 135]
former_blind_name: ta58c1c96288678e6
