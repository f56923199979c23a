format_version: '2.0'
input_files: write_back_cache_MULTI2_16.c
diff_file: write_back_cache_MULTI2_16.diff
tests_file: write_back_cache_MULTI2_16.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI2
  category: heap
  function: touch
  lines: [48, 72]
  faults:
  - type: WVAR
    made_by: coccinelle
    lines: [48]
  - type: WPFV
    made_by: coccinelle
    lines: [72]
  omission: false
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
  tells: ['clang:unused-parameter']
  difficulty:
    failing_share: 0.83
    inputs: 200
  elements:
    write_back: [31, 32, 33, 34]
    fill: [39, 40, 41]
    touch: [46, 47, 48, 49, 50, 52, 53, 54, 55, 56, 57, 58, 60, 61, 62, 64, 65, 66, 67]
    store: [72, 74, 75, 76]
    flush: [81, 82, 83, 85, 86]
former_blind_name: tf1f495fcfa8475d9
