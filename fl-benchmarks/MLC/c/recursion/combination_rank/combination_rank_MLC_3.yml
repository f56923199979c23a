format_version: '2.0'
input_files: combination_rank_MLC_3.c
diff_file: combination_rank_MLC_3.diff
tests_file: combination_rank_MLC_3.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MLC
  category: recursion
  function: unrank
  lines: [50]
  omission: false
  base:
    task: recursion/combination_rank.yml
    sha256: b590cb936866bee3987a72d6460db13896d66ecfe80b7637d03a267664e036dc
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
    failing_share: 0.705
    inputs: 200
  elements:
    build_triangle: [18, 19, 20, 21, 24]
    choose: [29]
    rank_of: [33, 34, 36, 37, 38, 39, 41]
    unrank: [45, 47, 49, 50, 51, 52, 53, 55, 57]
    as_bits: [61, 62, 64]
    successor: [69, 70, 71, 72, 73, 74, 76]
    main: [80, 81, 82, 83, 84, 86, 87, 89, 90, 92, 93, 96, 100]
former_blind_name: tf48f3118c3709dde
