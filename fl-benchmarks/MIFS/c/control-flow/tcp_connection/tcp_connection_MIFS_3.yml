format_version: '2.0'
input_files: tcp_connection_MIFS_3.c
diff_file: tcp_connection_MIFS_3.diff
tests_file: tcp_connection_MIFS_3.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIFS
  category: control-flow
  function: transmit
  lines: [44, 46, 48]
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
    failing_share: 0.84
    inputs: 200
  elements:
    transmit: [40, 41, 42, 44, 45, 46, 48, 49]
    acknowledge: [54, 55]
    is_synchronized: [59]
    user_open: [63, 64, 65, 67]
    user_close: [72, 73, 74, 75, 76, 77]
    on_syn: [82, 83, 84, 85, 86, 87]
    on_ack: [92, 93]
    on_segment: [98, 99, 100, 102, 103, 105, 106, 107, 108, 109, 110, 111]
    main: [117, 118, 119, 120, 121, 123, 124, 125, 126, 127, 128, 129, 130, 131, 133, 134, 138, 139, 154]
former_blind_name: te9da83067b28861a
