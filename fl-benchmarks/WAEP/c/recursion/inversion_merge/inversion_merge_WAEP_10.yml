format_version: '2.0'
input_files: inversion_merge_WAEP_10.c
diff_file: inversion_merge_WAEP_10.diff
tests_file: inversion_merge_WAEP_10.tests.json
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
  function: sort
  lines: [66]
  omission: false
  base:
    task: recursion/inversion_merge.yml
    sha256: f1f185973ff9aa4094bd0335d8f1a31640ee5a67c32edbfd427333c5312f1705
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
    failing_share: 0.545
    inputs: 200
  elements:
    take: [27]
    copy_back: [31, 32]
    merge: [37, 38, 39, 40, 41, 42, 43, 46, 47, 48, 49, 51, 52, 55]
    sort: [59, 60, 62, 63, 64, 65, 66]
former_blind_name: t2ea87b3194bafa9c
