format_version: '2.0'
input_files: two_phase_commit_MVAE_1.c
diff_file: two_phase_commit_MVAE_1.diff
tests_file: two_phase_commit_MVAE_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVAE
  category: control-flow
  function: enlist
  lines: [32]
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
      gcc: 12.2.0
    limits: cgroups+container
    rule: 2
  undefined_behaviour: none
  labels: []
  difficulty:
    failing_share: 0.565
    inputs: 200
  elements:
    enlist: [32]
    crash: [36, 37]
    prepare: [41, 42, 43, 45, 46, 47, 49, 50, 51]
    conclude: [55, 57, 59, 60, 61, 62]
    recover: [66, 67, 68, 69, 71]
    collect_votes: [76, 77, 78, 79, 81, 82, 83, 86, 87, 89]
    announce: [94, 95, 96, 99, 100, 101]
    transfer: [108, 109, 110, 111, 112, 113, 115, 116, 117]
    main: [121, 122, 123, 124, 125, 126, 127, 128, 130, 132, 144]
former_blind_name: t5a2f22eda501f38c
