format_version: '2.0'
input_files: task_scheduler_MFC_1.c
diff_file: task_scheduler_MFC_1.diff
tests_file: task_scheduler_MFC_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MFC
  category: control-flow
  function: sleep_until
  lines: [37]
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
    failing_share: 0.17
    inputs: 200
  elements:
    spawn: [24, 25, 26]
    release_cpu: [30, 31, 32, 33]
    sleep_until: [37]
    wake_sleepers: [41, 42, 43]
    best_ready: [50, 51, 52, 53, 54, 56, 57, 59, 61]
    schedule: [65, 66, 67, 68, 70, 71, 72, 73, 75, 77, 78]
    run: [82, 83, 84, 85, 86, 87]
    main: [103, 104, 105, 106, 107, 108, 109, 110, 111, 112, 113, 118, 119, 120, 121, 125, 126, 127, 128,
      129, 131, 132, 133, 138]
former_blind_name: t6963f5281d47d10f
