format_version: '2.0'
input_files: two_phase_commit_MIFS_3.c
diff_file: two_phase_commit_MIFS_3.diff
tests_file: two_phase_commit_MIFS_3.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIFS
  category: control-flow
  function: collect_votes
  lines: [78, 79]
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
    failing_share: 0.335
    inputs: 200
  elements:
    enlist: [32, 33]
    crash: [37, 38]
    prepare: [42, 43, 44, 46, 47, 48, 50, 51, 52]
    conclude: [56, 58, 60, 61, 62, 63]
    recover: [67, 68, 69, 70, 72]
    collect_votes: [77, 78, 79, 80, 81, 84, 85, 87]
    announce: [92, 93, 94, 97, 98, 99]
    transfer: [106, 107, 108, 109, 110, 111, 113, 114, 115]
    main: [119, 120, 121, 122, 123, 124, 125, 126, 128, 130, 142]
former_blind_name: t24cc6eb81e0bd86f
