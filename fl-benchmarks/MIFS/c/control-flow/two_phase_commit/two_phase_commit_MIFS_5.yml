format_version: '2.0'
input_files: two_phase_commit_MIFS_5.c
diff_file: two_phase_commit_MIFS_5.diff
tests_file: two_phase_commit_MIFS_5.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIFS
  category: control-flow
  function: transfer
  lines: [113, 114]
  omission: true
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
    failing_share: 0.485
    inputs: 200
  elements:
    enlist: [34, 35]
    prepare: [44, 45, 46, 48, 49, 50, 52, 53, 54]
    conclude: [58, 60, 62, 63, 64, 65]
    recover: [69, 70, 71, 72, 74]
    collect_votes: [79, 80, 81, 82, 84, 85, 86, 89, 90, 92]
    announce: [97, 98, 99, 102, 103, 104]
    transfer: [111, 112, 113, 114, 115, 116]
former_blind_name: t179c090b6305f14b
