format_version: '2.0'
input_files: task_scheduler_MLPA_6.c
diff_file: task_scheduler_MLPA_6.diff
tests_file: task_scheduler_MLPA_6.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MLPA
  category: control-flow
  function: release_cpu
  lines: [32]
  omission: true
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
  tells: [unused-name]
  difficulty:
    failing_share: 0.53
    inputs: 200
  elements:
    spawn: [26, 27, 28]
    release_cpu: [32]
    sleep_until: [36, 37]
    wake_sleepers: [41, 42, 43]
    best_ready: [50, 51, 52, 53, 54, 56, 57, 59, 61]
    schedule: [65, 66, 67, 68, 70, 71, 72, 73, 75, 77, 78]
    run: [82, 83, 84, 85, 86, 87]
    spend_tick: [92, 93, 95]
former_blind_name: t24a54889a5e0f082
