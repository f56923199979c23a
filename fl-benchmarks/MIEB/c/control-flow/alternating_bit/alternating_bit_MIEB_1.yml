format_version: '2.0'
input_files: alternating_bit_MIEB_1.c
diff_file: alternating_bit_MIEB_1.diff
tests_file: alternating_bit_MIEB_1.tests.json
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
  function: disturb
  lines: [51]
  omission: true
  base:
    task: control-flow/alternating_bit.yml
    sha256: 061ee481116ee526d3bcf64c879fd79096db42a54ae5058ca59eae002c090a46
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
    failing_share: 0.785
    inputs: 200
  elements:
    put: [44, 45, 46, 47]
    disturb: [51, 52, 53, 54]
    send_frame: [59, 60, 62, 63]
    deliver: [68, 69]
    receive_frame: [73, 74, 75, 76, 77, 79, 81, 83]
    receive_ack: [87, 88, 89, 90, 92]
    main: [96, 97, 98, 99, 103, 104, 105, 106, 107, 108, 109, 110, 111, 112, 113, 127]
former_blind_name: t3f053b7748e2263f
