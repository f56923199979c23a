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
  format_version: 3
  type: MIEB
  category: control-flow
  function: user_open
  lines: [76]
  omission: true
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
  tells: ['clang:unused-parameter']
  difficulty:
    failing_share: 0.22
    inputs: 200
  elements:
    transmit: [57, 58, 59, 61, 62]
    acknowledge: [67, 68]
    is_synchronized: [72]
    user_open: [76]
    user_close: [80, 81, 82, 83, 84, 85]
    on_syn: [90, 91, 92, 93, 94, 95]
    on_ack: [100, 101]
    on_segment: [106, 107, 108, 110, 111, 113, 114, 115, 116, 117, 118, 119]
former_blind_name: taf0ebb2b629e605e
