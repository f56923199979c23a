format_version: '2.0'
input_files: hysteresis_heater_MVAE_1.c
diff_file: hysteresis_heater_MVAE_1.diff
tests_file: hysteresis_heater_MVAE_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MVAE
  category: floats
  function: switch_heater
  lines: [26, 27]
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
  labels: []
  tells: [unused-name]
  difficulty:
    failing_share: 0.555
    inputs: 200
  elements:
    switch_heater: [26, 27]
    smooth: [32, 33, 35, 36]
    regulate: [41, 42, 43, 45, 46, 48]
    fail_safe: [52, 53, 54]
    sample: [58, 59, 60, 62, 63, 64]
former_blind_name: te959a56460998256
