format_version: '2.0'
input_files: rw_lock_MIA_1.c
diff_file: rw_lock_MIA_1.diff
tests_file: rw_lock_MIA_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIA
  category: control-flow
  function: compatible
  lines: [23]
  omission: true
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
  tells: ['clang:unreachable-code-return', 'clang:unused-parameter']
  difficulty:
    failing_share: 0.975
    inputs: 200
  elements:
    compatible: [23, 24]
    grant: [28, 29, 31, 33, 34]
    enqueue: [39, 40]
    keep_last: [44, 45, 46, 49]
    admit_waiters: [53, 54, 55, 56, 57]
    acquire: [63, 64, 65, 67, 68]
    release: [72, 73, 75, 77, 78]
former_blind_name: t4316609c819838d1
