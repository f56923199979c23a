format_version: '2.0'
input_files: stack_machine_MIEB_1.c
diff_file: stack_machine_MIEB_1.diff
tests_file: stack_machine_MIEB_1.tests.json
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
  lines: [33, 34, 36]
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
    failing_share: 0.125
    inputs: 200
  elements:
    emit: [26, 27, 28]
    compile: [32, 33, 34, 36, 37, 38, 40, 41, 42, 43, 45, 47, 48, 49]
    push: [55, 56]
    pop: [61, 62]
    run_binary: [66, 67, 68, 69, 70, 71, 72, 73, 74, 76]
    run_unary: [81, 82, 83, 85, 86, 87, 89, 90]
    step: [96, 97, 98, 99, 101, 102, 104, 105, 109, 110, 112, 113]
    run: [118, 119]
former_blind_name: t1c7593cc911ef19b
