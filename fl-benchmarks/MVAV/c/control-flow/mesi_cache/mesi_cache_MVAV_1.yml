format_version: '2.0'
input_files: mesi_cache_MVAV_1.c
diff_file: mesi_cache_MVAV_1.diff
tests_file: mesi_cache_MVAV_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVAV
  category: control-flow
  function: evict
  lines: [34, 35]
  omission: true
  base:
    task: control-flow/mesi_cache.yml
    sha256: b9542d3831ddaae3b7ee147f3b102694e6f12bf20dac98c0ae39a5259509a370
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
    failing_share: 0.445
    inputs: 200
  elements:
    holds: [24]
    write_back: [28, 29]
    evict: [34, 35]
    snoop: [40, 41, 42, 43, 45, 46, 47, 50]
    fill: [54, 55, 56, 57, 58, 59, 60]
    load: [65, 66, 68]
    store: [72, 73, 74, 75, 77, 78]
    main: [92, 93, 94, 95, 96, 97, 98, 100, 101, 102, 104, 105, 108, 109, 110, 116]
former_blind_name: t8606aa9548576f57
