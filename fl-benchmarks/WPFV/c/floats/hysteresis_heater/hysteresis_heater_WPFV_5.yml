format_version: '2.0'
input_files: hysteresis_heater_WPFV_5.c
diff_file: hysteresis_heater_WPFV_5.diff
tests_file: hysteresis_heater_WPFV_5.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WPFV
  category: floats
  function: sample
  lines: [64]
  omission: false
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
  tells: []
  difficulty:
    failing_share: 0.79
    inputs: 200
  elements:
    switch_heater: [26, 27, 29]
    smooth: [33, 34, 36, 37]
    regulate: [42, 43, 44, 46, 47, 49]
    fail_safe: [53, 54, 55]
    sample: [59, 60, 61, 63, 64, 65]
former_blind_name: t5f725d367526a73a
