format_version: '2.0'
input_files: object_pool_MIEB_1.c
diff_file: object_pool_MIEB_1.diff
tests_file: object_pool_MIEB_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIEB
  category: heap
  function: borrow
  lines: [43, 44]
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
  tells: ['clang:deadcode.DeadStores']
  difficulty:
    failing_share: 0.145
    inputs: 200
  elements:
    scrub: [38, 39]
    borrow: [43, 44, 45, 46, 48, 49, 50]
    discard: [54, 55]
    give_back: [59, 60, 61, 62, 64, 65, 66, 67]
former_blind_name: t22a2780619ef8ce5
