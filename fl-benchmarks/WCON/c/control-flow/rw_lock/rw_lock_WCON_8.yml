format_version: '2.0'
input_files: rw_lock_WCON_8.c
diff_file: rw_lock_WCON_8.diff
tests_file: rw_lock_WCON_8.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WCON
  category: control-flow
  function: release
  lines: [74]
  omission: false
  base:
    task: control-flow/rw_lock.yml
    sha256: 3ffe12ab5fe24f85a1cbfc210415ee8b1f0bb00f4367286cb0ea3653672644d4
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
    failing_share: 0.655
    inputs: 200
  elements:
    compatible: [23, 24, 26]
    grant: [30, 31, 33, 35, 36]
    enqueue: [41, 42]
    keep_last: [46, 47, 48, 51]
    admit_waiters: [55, 56, 57, 58, 59]
    acquire: [65, 66, 67, 69, 70]
    release: [74, 75, 77, 79, 80]
former_blind_name: ta0fc8c026745adfe
