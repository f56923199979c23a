format_version: '2.0'
input_files: task_scheduler_MIEB_1.c
diff_file: task_scheduler_MIEB_1.diff
tests_file: task_scheduler_MIEB_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIEB
  category: control-flow
  function: run
  lines: [84, 85]
  omission: true
  base:
    task: control-flow/task_scheduler.yml
    sha256: 08aa1f399d5f7e9214b2ca8ef3dcf73f4445a81e727ad6fd71ec3d095210384e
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
    failing_share: 0.32
    inputs: 200
  elements:
    spawn: [24, 25, 26]
    release_cpu: [30, 31, 32, 33]
    sleep_until: [37, 38]
    wake_sleepers: [42, 43, 44]
    best_ready: [51, 52, 53, 54, 55, 57, 58, 60, 62]
    schedule: [66, 67, 68, 69, 71, 72, 73, 74, 76, 78, 79]
    run: [83, 84, 85, 86]
    main: [102, 103, 104, 105, 106, 107, 108, 109, 110, 111, 112, 117, 118, 119, 120, 124, 125, 126, 127,
      128, 130, 131, 132, 137]
former_blind_name: tea0ab0a371c6c997
