format_version: '2.0'
input_files: delta_timers_MLPA_8.c
diff_file: delta_timers_MLPA_8.diff
tests_file: delta_timers_MLPA_8.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MLPA
  category: heap
  function: fire_first
  lines: [51]
  omission: true
  base:
    task: heap/delta_timers.yml
    sha256: fc362a2ec45def641aad36bd600e1676d1acfabde990e51279fc65c90e33d9fa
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
    failing_share: 0.69
    inputs: 200
  elements:
    arm: [28, 29, 30, 31, 32, 33, 35, 36, 37, 38, 39, 40, 42, 43, 45, 47]
    fire_first: [51]
    advance: [57, 58, 59, 60, 62, 63, 65]
    main: [69, 70, 71, 72, 74, 75, 76, 77, 79, 80, 83, 84, 86, 93]
former_blind_name: tbada5bc7877e23c2
