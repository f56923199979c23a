format_version: '2.0'
input_files: pi_controller_WAEP_3.c
diff_file: pi_controller_WAEP_3.diff
tests_file: pi_controller_WAEP_3.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: WAEP
  category: floats
  function: update
  lines: [62]
  omission: false
  base:
    task: floats/pi_controller.yml
    sha256: d92d0d1f9a2c0029e3dc5ce087b190b7010f4bc46a82c6827612c304c167515f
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
    failing_share: 0.43
    inputs: 200
  elements:
    reset: [30, 31, 32]
    drive: [36, 37, 38, 39, 40, 41, 42, 44]
    integrate: [48, 49, 51, 52, 54]
    update: [58, 59, 61, 62]
    main: [66, 67, 68, 69, 70, 71, 72, 74, 77, 78, 79, 80, 86]
former_blind_name: t0aa3cc97cabf467d
