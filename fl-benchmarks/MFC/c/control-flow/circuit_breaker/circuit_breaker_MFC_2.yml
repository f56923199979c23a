format_version: '2.0'
input_files: circuit_breaker_MFC_2.c
diff_file: circuit_breaker_MFC_2.diff
tests_file: circuit_breaker_MFC_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: LP64
fault:
  format_version: 3
  type: MFC
  category: control-flow
  function: handle
  lines: [84, 85]
  omission: true
  base:
    task: control-flow/circuit_breaker.yml
    sha256: 5b97fd6c734858eed00a2c4041f9664b81f83519b55379b58cb9930bf788aeba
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
    failing_share: 0.215
    inputs: 200
  elements:
    add_tokens: [38, 39, 40]
    take_token: [45, 46, 47, 48, 50, 51]
    trip: [55, 56, 57]
    may_call: [61, 62, 64]
    record_failure: [68, 69, 70]
    record_success: [75, 76]
    handle: [80, 81, 82, 84, 85, 87, 88, 90, 91, 93]
former_blind_name: te92c718eb84cae49
