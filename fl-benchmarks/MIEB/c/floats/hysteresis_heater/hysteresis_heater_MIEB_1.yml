format_version: '2.0'
input_files: hysteresis_heater_MIEB_1.c
diff_file: hysteresis_heater_MIEB_1.diff
tests_file: hysteresis_heater_MIEB_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIEB
  category: floats
  function: smooth
  lines: [31]
  omission: true
  base:
    task: floats/hysteresis_heater.yml
    sha256: cdeb496651dea6ec6ed8bd836f5c1f6df0c4f8476a9032a5cefc09b8eda276e1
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
    failing_share: 0.47
    inputs: 200
  elements:
    switch_heater: [24, 25, 27]
    smooth: [31, 32]
    regulate: [36, 37, 38, 40, 41, 43]
    fail_safe: [47, 48, 49]
    sample: [53, 54, 55, 57, 58, 59]
    main: [63, 64, 65, 66, 67, 68, 70, 71, 72, 78]
former_blind_name: t19cc523851e6c2e0
