format_version: '2.0'
input_files: combination_rank_MVAV_1.c
diff_file: combination_rank_MVAV_1.diff
tests_file: combination_rank_MVAV_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MVAV
  category: recursion
  function: build_triangle
  lines: [20, 22, 23]
  omission: true
  base:
    task: recursion/combination_rank.yml
    sha256: dd6332ceeb630933162a9b86c3bbc718ecf1bff01acc069d3d71fb106cfd90aa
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
  tells: []
  difficulty:
    failing_share: 1.0
    inputs: 200
  elements:
    build_triangle: [20, 21, 22, 23]
    choose: [30]
    rank_of: [34, 35, 37, 38, 39, 40, 42]
    unrank: [46, 48, 50, 51, 52, 53, 54, 56, 58]
former_blind_name: tfa744039ab8c1d8f
