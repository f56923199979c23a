format_version: '2.0'
input_files: tcp_connection_MULTI3_60.c
diff_file: tcp_connection_MULTI3_60.diff
tests_file: tcp_connection_MULTI3_60.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI3
  category: control-flow
  function: transmit
  lines: [58, 59, 82, 112]
  faults:
  - type: MIFS
    made_by: coccinelle
    lines: [58, 59]
  - type: WCON
    made_by: coccinelle
    lines: [82]
  - type: WVAR
    made_by: coccinelle
    lines: [112]
  omission: false
  base:
    task: control-flow/tcp_connection.yml
    sha256: 69edd62af518e31d0d289ff753e962eb25176b7ddce6a32ca111c9d6b1a4375e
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
  tells: [repeated-operand]
  difficulty:
    failing_share: 0.57
    inputs: 200
  elements:
    transmit: [57, 58, 59]
    acknowledge: [64, 65]
    is_synchronized: [69]
    user_open: [73, 74, 75, 77]
    user_close: [82, 83, 84, 85, 86, 87]
    on_syn: [92, 93, 94, 95, 96, 97]
    on_ack: [102, 103]
    on_segment: [108, 109, 110, 112, 113, 115, 116, 117, 118, 119, 120, 121]
former_blind_name: tfa0dc48607021d2a
