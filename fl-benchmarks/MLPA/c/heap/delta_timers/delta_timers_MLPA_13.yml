format_version: '2.0'
input_files: delta_timers_MLPA_13.c
diff_file: delta_timers_MLPA_13.diff
tests_file: delta_timers_MLPA_13.tests.json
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
  function: advance
  lines: [61, 62]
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
    fire_first: [51, 53, 54, 55, 56]
    advance: [61, 62, 64, 65, 67]
    main: [71, 72, 73, 74, 76, 77, 78, 79, 81, 82, 85, 86, 88, 95]
former_blind_name: t1ff7392091214103
