format_version: '2.0'
input_files: vending_MIEB_1.c
diff_file: vending_MIEB_1.diff
tests_file: vending_MIEB_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIEB
  category: control-flow
  function: finish
  lines: [28, 29]
  omission: true
  base:
    task: control-flow/vending.yml
    sha256: 139ecf83ef47047c6cbe4e8b63afbcc82ecb96b1e313414ad989f03e1caf65fa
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
    failing_share: 0.155
    inputs: 200
  elements:
    pay_out: [23, 24]
    finish: [28, 29]
    take_coin: [33, 34, 35, 36, 38]
    buy: [42, 43, 44, 45, 46, 47]
    main: [52, 55, 57, 59, 60, 61, 62, 64, 65, 66, 67, 68, 69, 78]
former_blind_name: t35ac33dfc995e8d3
