format_version: '2.0'
input_files: combination_rank_MVAV_2.c
diff_file: combination_rank_MVAV_2.diff
tests_file: combination_rank_MVAV_2.tests.json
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
  function: unrank
  lines: [52, 53]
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
  labels: []
  tells: []
  difficulty:
    failing_share: 0.575
    inputs: 200
  elements:
    build_triangle: [20, 21, 22, 23, 26]
    choose: [31]
    rank_of: [35, 36, 38, 39, 40, 41, 43]
    unrank: [47, 49, 51, 52, 53, 54, 56, 58]
former_blind_name: t8e11234493521328
