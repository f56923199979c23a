format_version: '2.0'
input_files: write_back_cache_MIFS_2.c
diff_file: write_back_cache_MIFS_2.diff
tests_file: write_back_cache_MIFS_2.tests.json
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
  function: touch
  lines: [60, 62]
  omission: true
  base:
    task: heap/write_back_cache.yml
    sha256: 54057087cc550fd254d503a2b1596f28d675591312e75b2c3edb7f5cc617c759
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
  tells: ['clang:deadcode.DeadStores', 'clang:unused-but-set-variable', unused-name]
  difficulty:
    failing_share: 0.615
    inputs: 200
  elements:
    write_back: [31, 32, 33, 34]
    fill: [39, 40, 41]
    touch: [46, 47, 48, 49, 50, 52, 53, 54, 55, 56, 57, 58, 60, 61, 62]
    store: [67, 69, 70, 71]
    flush: [76, 77, 78, 80, 81]
former_blind_name: td03896a36ccfadf3
