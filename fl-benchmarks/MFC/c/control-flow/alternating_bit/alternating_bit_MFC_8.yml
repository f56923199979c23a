format_version: '2.0'
input_files: alternating_bit_MFC_8.c
diff_file: alternating_bit_MFC_8.diff
tests_file: alternating_bit_MFC_8.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MFC
  category: control-flow
  function: main
  lines: [111, 112]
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
    failing_share: 0.885
    inputs: 200
  elements:
    put: [44, 45, 46, 47]
    disturb: [51, 52, 53, 54, 55, 56]
    send_frame: [61, 62, 64, 65]
    deliver: [70, 71]
    receive_frame: [75, 76, 77, 78, 79, 81, 83, 85]
    receive_ack: [89, 90, 91, 92, 94]
    main: [98, 99, 100, 101, 105, 106, 107, 108, 109, 110, 111, 112, 113, 114, 128]
former_blind_name: t80f9dbc5e7d114d7
