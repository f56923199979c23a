format_version: '2.0'
input_files: rw_lock_MLC_4.c
diff_file: rw_lock_MLC_4.diff
tests_file: rw_lock_MLC_4.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MLC
  category: control-flow
  function: compatible
  lines: [21]
  omission: false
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
    failing_share: 0.275
    inputs: 200
  elements:
    compatible: [21, 22, 24]
    grant: [28, 29, 31, 33, 34]
    enqueue: [39, 40]
    keep_last: [44, 45, 46, 49]
    admit_waiters: [53, 54, 55, 56, 57]
    acquire: [63, 64, 65, 67, 68]
    release: [72, 73, 75, 77, 78]
    count_of: [82]
    main: [94, 95, 96, 97, 98, 99, 100, 102, 103, 104, 105, 107, 113]
former_blind_name: te169f5d3cb40bb36
