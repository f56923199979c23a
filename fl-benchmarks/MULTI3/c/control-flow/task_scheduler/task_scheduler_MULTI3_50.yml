format_version: '2.0'
input_files: task_scheduler_MULTI3_50.c
diff_file: task_scheduler_MULTI3_50.diff
tests_file: task_scheduler_MULTI3_50.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI3
  category: control-flow
  function: release_cpu
  lines: [32, 33, 54, 83]
  faults:
  - type: MLPA
    made_by: coccinelle
    lines: [32, 33]
  - type: WCON
    made_by: coccinelle
    lines: [54]
  - type: MLPA
    made_by: coccinelle
    lines: [83]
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
  tells: [unused-name]
  difficulty:
    failing_share: 0.81
    inputs: 200
  elements:
    spawn: [26, 27, 28]
    release_cpu: [32, 33]
    sleep_until: [37, 38]
    wake_sleepers: [42, 43, 44]
    best_ready: [51, 52, 53, 54, 55, 57, 58, 60, 62]
    schedule: [66, 67, 68, 69, 71, 72, 73, 74, 76, 78, 79]
    run: [83, 84, 85, 86]
    spend_tick: [91, 92, 94]
former_blind_name: tcc15f6a01a372611
