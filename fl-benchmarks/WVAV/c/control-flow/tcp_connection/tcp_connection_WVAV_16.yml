format_version: '2.0'
input_files: tcp_connection_WVAV_16.c
diff_file: tcp_connection_WVAV_16.diff
tests_file: tcp_connection_WVAV_16.tests.json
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
  function: on_segment
  lines: [111]
  omission: false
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
    failing_share: 0.15
    inputs: 200
  elements:
    transmit: [40, 41, 42, 44, 45, 46, 48, 49, 51, 52]
    acknowledge: [57, 58]
    is_synchronized: [62]
    user_open: [66, 67, 68, 70]
    user_close: [75, 76, 77, 78, 79, 80]
    on_syn: [85, 86, 87, 88, 89, 90]
    on_ack: [95, 96]
    on_segment: [101, 102, 103, 105, 106, 108, 109, 110, 111, 112, 113, 114]
    main: [120, 121, 122, 123, 124, 126, 127, 128, 129, 130, 131, 132, 133, 134, 136, 137, 141, 142, 157]
former_blind_name: t30d82d49ea8bccea
