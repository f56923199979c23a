format_version: '2.0'
input_files: hysteresis_heater_MULTI2_29.c
diff_file: hysteresis_heater_MULTI2_29.diff
tests_file: hysteresis_heater_MULTI2_29.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI2
  category: floats
  function: smooth
  lines: [33, 36, 52]
  faults:
  - type: MVAE
    made_by: coccinelle
    lines: [33, 36]
  - type: MLPA
    made_by: coccinelle
    lines: [52]
  omission: true
  base:
    task: floats/hysteresis_heater.yml
    sha256: 8517c51ca182aebd11fee52ac107160f39f7e0b026a30cbbebf7e4ce8d35dc37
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
  labels: [no-passing-test]
  tells: []
  difficulty:
    failing_share: 1.0
    inputs: 200
  elements:
    switch_heater: [26, 27, 29]
    smooth: [33, 34, 36]
    regulate: [41, 42, 43, 45, 46, 48]
    fail_safe: [52]
    sample: [56, 57, 58, 60, 61, 62]
former_blind_name: teaea4b945fc803b8
