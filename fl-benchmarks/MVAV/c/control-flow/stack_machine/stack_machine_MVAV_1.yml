format_version: '2.0'
input_files: stack_machine_MVAV_1.c
diff_file: stack_machine_MVAV_1.diff
tests_file: stack_machine_MVAV_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MVAV
  category: control-flow
  function: step
  lines: [103, 105]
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
  tells: [unused-name]
  difficulty:
    failing_share: 0.885
    inputs: 200
  elements:
    emit: [26, 27, 28]
    compile: [32, 33, 34, 36, 37, 39, 41, 42, 44, 45, 46, 47, 49, 51, 52, 53]
    push: [59, 60]
    pop: [65, 66]
    run_binary: [70, 71, 72, 73, 74, 75, 76, 77, 78, 80]
    run_unary: [85, 86, 87, 89, 90, 91, 93, 94]
    step: [100, 101, 102, 103, 105, 107, 108, 112, 113, 115, 116]
    run: [121, 122]
former_blind_name: t74e18821485598fa
