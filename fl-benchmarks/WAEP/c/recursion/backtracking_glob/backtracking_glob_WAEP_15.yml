format_version: '2.0'
input_files: backtracking_glob_WAEP_15.c
diff_file: backtracking_glob_WAEP_15.diff
tests_file: backtracking_glob_WAEP_15.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WAEP
  category: recursion
  function: match
  lines: [47]
  omission: false
  base:
    task: recursion/backtracking_glob.yml
    sha256: 29b32c20e635e916599a824c9cb8ee1f631b766ec3b58e2bcfacd7a8766ec658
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
  tells: [unusual-constant]
  difficulty:
    failing_share: 0.255
    inputs: 200
  elements:
    accepts: [26]
    record: [31]
    match: [35, 36, 38, 39, 40, 41, 42, 43, 45, 46, 47, 49]
former_blind_name: t76bf89aa6f8f48c4
