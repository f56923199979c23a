format_version: '2.0'
input_files: delta_timers_MVAE_6.c
diff_file: delta_timers_MVAE_6.diff
tests_file: delta_timers_MVAE_6.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVAE
  category: heap
  function: arm
  lines: [37, 38]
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
    limits: cgroups+container
    rule: 2
  undefined_behaviour: uninitialized
  labels: [no-failing-test]
  difficulty:
    failing_share: 0.0
    inputs: 200
  elements:
    arm: [28, 29, 30, 31, 32, 33, 35, 36, 37, 38, 39, 41, 42, 44, 46]
    fire_first: [50, 52, 53, 54, 55]
    advance: [60, 61, 62, 63, 65, 66, 68]
    main: [72, 73, 74, 75, 77, 78, 79, 80, 82, 83, 86, 87, 89, 96]
former_blind_name: tb2ba300b8d6af1db
