format_version: '2.0'
input_files: mesi_cache_WAEP_10.c
diff_file: mesi_cache_WAEP_10.diff
tests_file: mesi_cache_WAEP_10.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: WAEP
  category: control-flow
  function: main
  lines: [110]
  omission: false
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
    failing_share: 0.575
    inputs: 200
  elements:
    holds: [24]
    write_back: [28, 29]
    evict: [34, 35, 36]
    snoop: [41, 42, 43, 44, 46, 47, 48, 51]
    fill: [55, 56, 57, 58, 59, 60, 61]
    load: [66, 67, 69]
    store: [73, 74, 75, 76, 78, 79]
    main: [93, 94, 95, 96, 97, 98, 99, 101, 102, 103, 105, 106, 109, 110, 111, 117]
former_blind_name: tc2f91ce02d2e5028
