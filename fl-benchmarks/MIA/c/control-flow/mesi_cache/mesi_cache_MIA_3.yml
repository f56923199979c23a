format_version: '2.0'
input_files: mesi_cache_MIA_3.c
diff_file: mesi_cache_MIA_3.diff
tests_file: mesi_cache_MIA_3.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIA
  category: control-flow
  function: fill
  lines: [59, 60]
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
    failing_share: 0.705
    inputs: 200
  elements:
    holds: [24]
    write_back: [28, 29]
    evict: [34, 35, 36]
    snoop: [41, 42, 43, 44, 46, 47, 48, 51]
    fill: [55, 56, 57, 58, 59, 60]
    load: [64, 65, 67]
    store: [71, 72, 73, 74, 76, 77]
    main: [91, 92, 93, 94, 95, 96, 97, 99, 100, 101, 103, 104, 107, 108, 109, 115]
former_blind_name: t6e0290e2532beb7b
