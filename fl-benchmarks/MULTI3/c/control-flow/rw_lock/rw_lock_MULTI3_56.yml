format_version: '2.0'
input_files: rw_lock_MULTI3_56.c
diff_file: rw_lock_MULTI3_56.diff
tests_file: rw_lock_MULTI3_56.tests.json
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
  function: grant
  lines: [30, 41, 56]
  faults:
  - type: WVAR
    made_by: coccinelle
    lines: [30]
  - type: MVAE
    made_by: coccinelle
    lines: [41]
  - type: WOPR
    made_by: coccinelle
    lines: [56]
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
  tells: ['clang:unused-parameter']
  difficulty:
    failing_share: 0.92
    inputs: 200
  elements:
    compatible: [23, 24, 26]
    grant: [30, 31, 33, 35, 36]
    enqueue: [41]
    keep_last: [45, 46, 47, 50]
    admit_waiters: [54, 55, 56, 57, 58]
    acquire: [64, 65, 66, 68, 69]
    release: [73, 74, 76, 78, 79]
former_blind_name: t386f013dc160587c
