format_version: '2.0'
input_files: tcp_connection_MLPA_2.c
diff_file: tcp_connection_MLPA_2.diff
tests_file: tcp_connection_MLPA_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MLPA
  category: control-flow
  function: on_segment
  lines: [120, 121]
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
  tells: [unused-name]
  difficulty:
    failing_share: 0.09
    inputs: 200
  elements:
    transmit: [57, 58, 59, 61, 62]
    acknowledge: [67, 68]
    is_synchronized: [72]
    user_open: [76, 77, 78, 80]
    user_close: [85, 86, 87, 88, 89, 90]
    on_syn: [95, 96, 97, 98, 99, 100]
    on_ack: [105, 106]
    on_segment: [111, 112, 113, 115, 116, 118, 119, 120, 121, 122]
former_blind_name: t475b309c9bd4ee3f
