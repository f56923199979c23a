format_version: '2.0'
input_files: alternating_bit_MULTI2_23.c
diff_file: alternating_bit_MULTI2_23.diff
tests_file: alternating_bit_MULTI2_23.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI2
  category: control-flow
  function: put
  lines: [46, 81]
  faults:
  - type: WVAR
    made_by: coccinelle
    lines: [46]
  - type: WEXP
    made_by: coccinelle
    lines: [81]
  omission: false
  base:
    task: control-flow/alternating_bit.yml
    sha256: 8b3c06c149d00f5e9a58bc6e2de029b72fba6411244ca0e150abf224e5950bf0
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
    failing_share: 0.595
    inputs: 200
  elements:
    put: [46, 47, 48, 49]
    send_frame: [63, 64, 66, 67]
    deliver: [72, 73]
    receive_frame: [77, 78, 79, 80, 81, 83, 85, 87]
    receive_ack: [91, 92, 93, 94, 96]
former_blind_name: tf4bae748a0702c6a
