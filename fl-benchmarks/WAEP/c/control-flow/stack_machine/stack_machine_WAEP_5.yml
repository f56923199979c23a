format_version: '2.0'
input_files: stack_machine_WAEP_5.c
diff_file: stack_machine_WAEP_5.diff
tests_file: stack_machine_WAEP_5.tests.json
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
  function: run_binary
  lines: [73]
  omission: false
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
  labels: []
  difficulty:
    failing_share: 0.36
    inputs: 200
  elements:
    emit: [24, 25, 26]
    compile: [30, 31, 32, 34, 35, 37, 39, 40, 42, 43, 44, 45, 47, 49, 50, 51]
    push: [57, 58]
    pop: [63, 64]
    run_binary: [68, 69, 70, 71, 72, 73, 74, 75, 76, 78]
    run_unary: [83, 84, 85, 87, 88, 89, 91, 92]
    step: [98, 99, 100, 101, 103, 104, 106, 107, 111, 112, 114, 115]
    main: [120, 121, 122, 123, 124, 125, 137]
former_blind_name: t8732c18ca4b48a70
