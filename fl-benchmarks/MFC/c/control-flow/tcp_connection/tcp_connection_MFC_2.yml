format_version: '2.0'
input_files: tcp_connection_MFC_2.c
diff_file: tcp_connection_MFC_2.diff
tests_file: tcp_connection_MFC_2.tests.json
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
  function: user_open
  lines: [66, 67]
  omission: true
  base:
    task: control-flow/tcp_connection.yml
    sha256: 65949802d67eba364a9b79f2971343427302fee4e902233b873db62cda24cd32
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
    failing_share: 0.67
    inputs: 200
  elements:
    transmit: [40, 41, 42, 44, 45, 46, 48, 49, 51, 52]
    acknowledge: [57, 58]
    is_synchronized: [62]
    user_open: [66, 67, 69]
    user_close: [74, 75, 76, 77, 78, 79]
    on_syn: [84, 85, 86, 87, 88, 89]
    on_ack: [94, 95]
    on_segment: [100, 101, 102, 104, 105, 107, 108, 109, 110, 111, 112, 113]
    main: [119, 120, 121, 122, 123, 125, 126, 127, 128, 129, 130, 131, 132, 133, 135, 136, 140, 141, 156]
former_blind_name: t520719f2b8936070
