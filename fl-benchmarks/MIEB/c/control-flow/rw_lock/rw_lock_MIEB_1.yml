format_version: '2.0'
input_files: rw_lock_MIEB_1.c
diff_file: rw_lock_MIEB_1.diff
tests_file: rw_lock_MIEB_1.tests.json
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
  function: grant
  lines: [28]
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
    failing_share: 0.58
    inputs: 200
  elements:
    compatible: [21, 22, 24]
    grant: [28, 29, 30]
    enqueue: [35, 36]
    keep_last: [40, 41, 42, 45]
    admit_waiters: [49, 50, 51, 52, 53]
    acquire: [59, 60, 61, 63, 64]
    release: [68, 69, 71, 73, 74]
    count_of: [78]
    main: [90, 91, 92, 93, 94, 95, 96, 98, 99, 100, 101, 103, 109]
former_blind_name: t3cf386b6ae3480d3
