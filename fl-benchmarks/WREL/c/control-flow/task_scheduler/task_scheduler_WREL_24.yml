format_version: '2.0'
input_files: task_scheduler_WREL_24.c
diff_file: task_scheduler_WREL_24.diff
tests_file: task_scheduler_WREL_24.tests.json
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
  function: best_ready
  lines: [59]
  omission: false
  base:
    task: control-flow/task_scheduler.yml
    sha256: dd3e0bb6eadfaecacfb613e39ef2986eb2689b02545ab203a0e4da0f493d4fbe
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
    failing_share: 0.15
    inputs: 200
  elements:
    spawn: [26, 27, 28]
    release_cpu: [32, 33, 34, 35]
    sleep_until: [39, 40]
    wake_sleepers: [44, 45, 46]
    best_ready: [53, 54, 55, 56, 57, 59, 60, 62, 64]
    schedule: [68, 69, 70, 71, 73, 74, 75, 76, 78, 80, 81]
    run: [85, 86, 87, 88, 89, 90]
    spend_tick: [95, 96, 98]
former_blind_name: t8cb3e95870963eab
