format_version: '2.0'
input_files: stack_machine_MIEB_3.c
diff_file: stack_machine_MIEB_3.diff
tests_file: stack_machine_MIEB_3.tests.json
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
  function: compile
  lines: [44, 46, 47]
  omission: true
  base:
    task: control-flow/stack_machine.yml
    sha256: e449a1c484932f85b2649650263b5f96b3a8d8434fc64a6cba50ba63b2ebf50b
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
    failing_share: 0.095
    inputs: 200
  elements:
    emit: [26, 27, 28]
    compile: [32, 33, 34, 36, 37, 39, 41, 42, 44, 45, 47, 49, 50, 51]
    push: [57, 58]
    pop: [63, 64]
    run_binary: [68, 69, 70, 71, 72, 73, 74, 75, 76, 78]
    run_unary: [83, 84, 85, 87, 88, 89, 91, 92]
    step: [98, 99, 100, 101, 103, 104, 106, 107, 111, 112, 114, 115]
    run: [120, 121]
former_blind_name: t74d95a554ef084de
