format_version: '2.0'
input_files: rw_lock_MLPA_1.c
diff_file: rw_lock_MLPA_1.diff
tests_file: rw_lock_MLPA_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MLPA
  category: control-flow
  function: grant
  lines: [28, 29, 31]
  omission: true
  base:
    task: control-flow/rw_lock.yml
    sha256: 36573e724ad7cabd5c1fdc29f0c976cec54c9a99ca082772ac13781afca9f51b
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
    failing_share: 0.98
    inputs: 200
  elements:
    compatible: [21, 22, 24]
    grant: [28, 29, 31]
    enqueue: [37, 38]
    keep_last: [42, 43, 44, 47]
    admit_waiters: [51, 52, 53, 54, 55]
    acquire: [61, 62, 63, 65, 66]
    release: [70, 71, 73, 75, 76]
    count_of: [80]
    main: [92, 93, 94, 95, 96, 97, 98, 100, 101, 102, 103, 105, 111]
former_blind_name: tea9ffc5df6f76191
