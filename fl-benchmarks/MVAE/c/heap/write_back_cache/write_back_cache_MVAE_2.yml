format_version: '2.0'
input_files: write_back_cache_MVAE_2.c
diff_file: write_back_cache_MVAE_2.diff
tests_file: write_back_cache_MVAE_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVAE
  category: heap
  function: fill
  lines: [37]
  omission: true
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
    limits: cgroups+container
    rule: 2
  undefined_behaviour: uninitialized
  labels: [no-passing-test]
  difficulty:
    failing_share: 1.0
    inputs: 200
  elements:
    write_back: [29, 30, 31, 32]
    fill: [37, 38]
    touch: [43, 44, 45, 46, 47, 49, 50, 51, 52, 53, 54, 55, 57, 58, 59, 61, 62, 63, 64]
    store: [69, 71, 72, 73]
    flush: [78, 79, 80, 82, 83]
    main: [89, 90, 92, 93, 94, 95, 96, 97, 98, 100, 105, 110]
former_blind_name: te85e9eb371c6355d
