format_version: '2.0'
input_files: circuit_breaker_MVAE_5.c
diff_file: circuit_breaker_MVAE_5.diff
tests_file: circuit_breaker_MVAE_5.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: LP64
fault:
  format_version: 2
  type: MVAE
  category: control-flow
  function: main
  lines: [114, 115]
  omission: true
  base:
    task: control-flow/circuit_breaker.yml
    sha256: bcf85707e9d0626254933599e66159ba190c4b712b7031e1c3650a63ab77e805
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
    add_tokens: [36, 37, 38]
    take_token: [43, 44, 45, 46, 48, 49]
    trip: [53, 54, 55]
    may_call: [59, 60, 62]
    record_failure: [66, 67, 68]
    record_success: [73, 74]
    handle: [78, 79, 80, 82, 83, 84, 86, 87, 89, 90, 92]
    main: [96, 97, 98, 99, 101, 102, 103, 104, 105, 107, 112, 114, 115, 120]
former_blind_name: t88a2f0a65810ca3a
