format_version: '2.0'
input_files: tcp_connection_MIEB_1.c
diff_file: tcp_connection_MIEB_1.diff
tests_file: tcp_connection_MIEB_1.tests.json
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
  function: user_open
  lines: [66]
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
    failing_share: 0.45
    inputs: 200
  elements:
    transmit: [40, 41, 42, 44, 45, 46, 48, 49, 51, 52]
    acknowledge: [57, 58]
    is_synchronized: [62]
    user_open: [66]
    user_close: [70, 71, 72, 73, 74, 75]
    on_syn: [80, 81, 82, 83, 84, 85]
    on_ack: [90, 91]
    on_segment: [96, 97, 98, 100, 101, 103, 104, 105, 106, 107, 108, 109]
    main: [115, 116, 117, 118, 119, 121, 122, 123, 124, 125, 126, 127, 128, 129, 131, 132, 136, 137, 152]
former_blind_name: t48dc18a08606d143
