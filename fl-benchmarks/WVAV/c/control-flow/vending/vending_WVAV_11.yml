format_version: '2.0'
input_files: vending_WVAV_11.c
diff_file: vending_WVAV_11.diff
tests_file: vending_WVAV_11.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: WVAV
  category: control-flow
  function: main
  lines: [64]
  omission: false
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
    failing_share: 0.36
    inputs: 200
  elements:
    pay_out: [23, 24]
    finish: [28, 29, 30, 32]
    take_coin: [37, 38, 39, 40, 42]
    buy: [46, 47, 48, 49, 50, 51]
    main: [56, 59, 61, 63, 64, 65, 66, 68, 69, 70, 71, 72, 73, 82]
former_blind_name: t87ec56cb8646ad66
