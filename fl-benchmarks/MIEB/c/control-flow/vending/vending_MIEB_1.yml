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
  format_version: 3
  type: MIEB
  category: control-flow
  function: finish
  lines: [30, 31]
  omission: true
  base:
    task: control-flow/vending.yml
    sha256: c6e4024fa5058baa32ee0fe8d09184c7d92f80cac399fc4c8530e3be9da0b098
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
    failing_share: 0.155
    inputs: 200
  elements:
    pay_out: [25, 26]
    finish: [30, 31]
    take_coin: [35, 36, 37, 38, 40]
    buy: [44, 45, 46, 47, 48, 49]
former_blind_name: t854085ef19b0073d
