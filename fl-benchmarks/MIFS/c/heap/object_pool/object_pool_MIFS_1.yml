format_version: '2.0'
input_files: object_pool_MIFS_1.c
diff_file: object_pool_MIFS_1.diff
tests_file: object_pool_MIFS_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIFS
  category: heap
  function: give_back
  lines: [64, 65]
  omission: true
  base:
    task: heap/object_pool.yml
    sha256: 91f968594219e831e788d1ee43a4e99243652136790df9f93646366131bb171d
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
  tells: [unused-name]
  difficulty:
    failing_share: 0.365
    inputs: 200
  elements:
    scrub: [38, 39]
    borrow: [43, 44, 45, 46, 48, 49, 50, 53, 54, 55]
    discard: [59, 60]
    give_back: [64, 65, 66, 67, 68]
former_blind_name: t6d26f7495371d02e
