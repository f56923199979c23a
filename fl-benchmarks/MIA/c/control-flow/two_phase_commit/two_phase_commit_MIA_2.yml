format_version: '2.0'
input_files: two_phase_commit_MIA_2.c
diff_file: two_phase_commit_MIA_2.diff
tests_file: two_phase_commit_MIA_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIA
  category: control-flow
  function: prepare
  lines: [43, 44, 46]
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
    failing_share: 0.455
    inputs: 200
  elements:
    enlist: [32, 33]
    crash: [37, 38]
    prepare: [42, 43, 44, 46, 47, 48, 49, 50]
    conclude: [54, 56, 58, 59, 60, 61]
    recover: [65, 66, 67, 68, 70]
    collect_votes: [75, 76, 77, 78, 80, 81, 82, 85, 86, 88]
    announce: [93, 94, 95, 98, 99, 100]
    transfer: [107, 108, 109, 110, 111, 112, 114, 115, 116]
    main: [120, 121, 122, 123, 124, 125, 126, 127, 129, 131, 143]
former_blind_name: tab57211a27e488d8
