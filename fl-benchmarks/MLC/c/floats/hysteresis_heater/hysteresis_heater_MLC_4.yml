format_version: '2.0'
input_files: hysteresis_heater_MLC_4.c
diff_file: hysteresis_heater_MLC_4.diff
tests_file: hysteresis_heater_MLC_4.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MLC
  category: floats
  function: sample
  lines: [57]
  omission: false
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
    failing_share: 0.495
    inputs: 200
  elements:
    switch_heater: [24, 25, 27]
    smooth: [31, 32, 34, 35]
    regulate: [40, 41, 42, 44, 45, 47]
    fail_safe: [51, 52, 53]
    sample: [57, 58, 59, 61, 62, 63]
    main: [67, 68, 69, 70, 71, 72, 74, 75, 76, 82]
former_blind_name: tc2a540dc7bfe0e7e
