format_version: '2.0'
input_files: two_phase_commit_MLPA_6.c
diff_file: two_phase_commit_MLPA_6.diff
tests_file: two_phase_commit_MLPA_6.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MLPA
  category: control-flow
  function: conclude
  lines: [62]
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
  labels: [no-passing-test]
  tells: [unused-name]
  difficulty:
    failing_share: 1.0
    inputs: 200
  elements:
    enlist: [34, 35]
    prepare: [44, 45, 46, 48, 49, 50, 52, 53, 54]
    conclude: [58, 60, 62]
    recover: [66, 67, 68, 69, 71]
    collect_votes: [76, 77, 78, 79, 81, 82, 83, 86, 87, 89]
    announce: [94, 95, 96, 99, 100, 101]
    transfer: [108, 109, 110, 111, 112, 113, 115, 116, 117]
former_blind_name: t0ba1dbeab7affc2e
