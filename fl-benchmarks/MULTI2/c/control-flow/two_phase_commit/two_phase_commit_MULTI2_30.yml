format_version: '2.0'
input_files: two_phase_commit_MULTI2_30.c
diff_file: two_phase_commit_MULTI2_30.diff
tests_file: two_phase_commit_MULTI2_30.tests.json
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
  function: prepare
  lines: [46, 70, 71]
  faults:
  - type: WRET
    made_by: coccinelle
    lines: [46]
  - type: MVAV
    made_by: coccinelle
    lines: [70, 71]
  omission: false
  base:
    task: control-flow/two_phase_commit.yml
    sha256: ea11b6321423f80fa3b95a12cd4a490302780cad5aa90af468955a38506730d6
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
    failing_share: 0.53
    inputs: 200
  elements:
    enlist: [34, 35]
    prepare: [44, 45, 46, 48, 49, 50, 52, 53, 54]
    conclude: [58, 60, 62, 63, 64, 65]
    recover: [69, 70, 71, 73]
    collect_votes: [78, 79, 80, 81, 83, 84, 85, 88, 89, 91]
    announce: [96, 97, 98, 101, 102, 103]
    transfer: [110, 111, 112, 113, 114, 115, 117, 118, 119]
former_blind_name: te5d14f53e9114333
