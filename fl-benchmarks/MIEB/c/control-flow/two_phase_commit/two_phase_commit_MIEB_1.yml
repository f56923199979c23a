format_version: '2.0'
input_files: two_phase_commit_MIEB_1.c
diff_file: two_phase_commit_MIEB_1.diff
tests_file: two_phase_commit_MIEB_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIEB
  category: control-flow
  function: recover
  lines: [69, 70]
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
    failing_share: 0.06
    inputs: 200
  elements:
    enlist: [34, 35]
    prepare: [44, 45, 46, 48, 49, 50, 52, 53, 54]
    conclude: [58, 60, 62, 63, 64, 65]
    recover: [69, 70]
    collect_votes: [74, 75, 76, 77, 79, 80, 81, 84, 85, 87]
    announce: [92, 93, 94, 97, 98, 99]
    transfer: [106, 107, 108, 109, 110, 111, 113, 114, 115]
former_blind_name: t64a57e2634e10c47
