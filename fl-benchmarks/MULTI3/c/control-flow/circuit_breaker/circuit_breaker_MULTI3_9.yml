format_version: '2.0'
input_files: circuit_breaker_MULTI3_9.c
diff_file: circuit_breaker_MULTI3_9.diff
tests_file: circuit_breaker_MULTI3_9.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: LP64
fault:
  format_version: 3
  type: MULTI3
  category: control-flow
  function: add_tokens
  lines: [38, 39, 43, 59]
  faults:
  - type: MIA
    made_by: coccinelle
    lines: [38, 39]
  - type: WAEP
    made_by: coccinelle
    lines: [43]
  - type: MIA
    made_by: coccinelle
    lines: [59]
  omission: false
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
  tells: ['clang:unused-parameter', unused-name]
  difficulty:
    failing_share: 0.975
    inputs: 200
  elements:
    add_tokens: [38, 39]
    take_token: [43, 44, 45, 46, 48, 49]
    trip: [53, 54, 55]
    may_call: [59, 60]
    record_failure: [64, 65, 66]
    record_success: [71, 72]
    handle: [76, 77, 78, 80, 81, 82, 84, 85, 87, 88, 90]
former_blind_name: t52d57e375664bb10
