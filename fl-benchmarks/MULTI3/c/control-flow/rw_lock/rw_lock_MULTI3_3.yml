format_version: '2.0'
input_files: rw_lock_MULTI3_3.c
diff_file: rw_lock_MULTI3_3.diff
tests_file: rw_lock_MULTI3_3.tests.json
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
  lines: [30, 65, 75]
  faults:
  - type: MIEB
    made_by: coccinelle
    lines: [30]
  - type: WVAR
    made_by: coccinelle
    lines: [65]
  - type: WVAR
    made_by: coccinelle
    lines: [75]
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
    failing_share: 0.74
    inputs: 200
  elements:
    compatible: [23, 24, 26]
    grant: [30, 31, 32]
    enqueue: [37, 38]
    keep_last: [42, 43, 44, 47]
    admit_waiters: [51, 52, 53, 54, 55]
    acquire: [61, 62, 63, 65, 66]
    release: [70, 71, 73, 75, 76]
former_blind_name: t05344e16e16770d0
