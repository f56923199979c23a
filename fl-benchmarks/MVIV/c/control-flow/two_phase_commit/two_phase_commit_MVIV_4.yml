format_version: '2.0'
input_files: two_phase_commit_MVIV_4.c
diff_file: two_phase_commit_MVIV_4.diff
tests_file: two_phase_commit_MVIV_4.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVIV
  category: control-flow
  function: main
  lines: [131]
  omission: true
  base:
    task: control-flow/two_phase_commit.yml
    sha256: df03053f62ac03b2d64167b0e9f9a56dc8dcfa9ee1d91a8976883493352d763f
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
    limits: cgroups+container
    rule: 2
  undefined_behaviour: uninitialized
  labels: [no-passing-test]
  difficulty:
    failing_share: 1.0
    inputs: 200
  elements:
    enlist: [32, 33]
    crash: [37, 38]
    prepare: [42, 43, 44, 46, 47, 48, 50, 51, 52]
    conclude: [56, 58, 60, 61, 62, 63]
    recover: [67, 68, 69, 70, 72]
    collect_votes: [77, 78, 79, 80, 82, 83, 84, 87, 88, 90]
    announce: [95, 96, 97, 100, 101, 102]
    transfer: [109, 110, 111, 112, 113, 114, 116, 117, 118]
    main: [122, 123, 124, 125, 126, 127, 128, 129, 131, 133, 145]
former_blind_name: teac48dcd9fa61c1c
