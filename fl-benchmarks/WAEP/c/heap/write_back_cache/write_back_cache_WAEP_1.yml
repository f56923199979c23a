format_version: '2.0'
input_files: write_back_cache_WAEP_1.c
diff_file: write_back_cache_WAEP_1.diff
tests_file: write_back_cache_WAEP_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: WAEP
  category: heap
  function: main
  lines: [97]
  omission: false
  base:
    task: heap/write_back_cache.yml
    sha256: bb4a2916336e285f107d7072b96e12e45f16b384c520951d0adb430ef00c6111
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
    failing_share: 0.45
    inputs: 200
  elements:
    write_back: [29, 30, 31, 32]
    fill: [37, 38, 39]
    touch: [44, 45, 46, 47, 48, 50, 51, 52, 53, 54, 55, 56, 58, 59, 60, 62, 63, 64, 65]
    store: [70, 72, 73, 74]
    flush: [79, 80, 81, 83, 84]
    main: [90, 91, 93, 94, 95, 96, 97, 98, 99, 101, 106, 111]
former_blind_name: t26a547595266d450
