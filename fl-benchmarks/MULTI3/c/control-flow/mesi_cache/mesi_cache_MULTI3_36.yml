format_version: '2.0'
input_files: mesi_cache_MULTI3_36.c
diff_file: mesi_cache_MULTI3_36.diff
tests_file: mesi_cache_MULTI3_36.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI3
  category: control-flow
  function: holds
  lines: [26, 36, 41]
  faults:
  - type: WVAR
    made_by: coccinelle
    lines: [26]
  - type: MLPA
    made_by: coccinelle
    lines: [36]
  - type: WVAV
    made_by: coccinelle
    lines: [41]
  omission: false
  base:
    task: control-flow/mesi_cache.yml
    sha256: 2d95e0429843aaff8a619ebdeb757a017419bfe43bb398e80f35e48be732b617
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
  tells: []
  difficulty:
    failing_share: 0.95
    inputs: 200
  elements:
    holds: [26]
    write_back: [30, 31]
    evict: [36]
    snoop: [41, 42, 43, 44, 46, 47, 48, 51]
    fill: [55, 56, 57, 58, 59, 60, 61]
    load: [66, 67, 69]
    store: [73, 74, 75, 76, 78, 79]
former_blind_name: t1cb28d376ee8c70d
