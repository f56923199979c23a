format_version: '2.0'
input_files: inversion_merge_MVAE_2.c
diff_file: inversion_merge_MVAE_2.diff
tests_file: inversion_merge_MVAE_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVAE
  category: recursion
  function: merge
  lines: [45, 46]
  omission: true
  base:
    task: recursion/inversion_merge.yml
    sha256: 790b8cb1402570484d6e9f6bb99bb5f515d634c1534e0cec45dcd966bfa80030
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
    failing_share: 0.44
    inputs: 200
  elements:
    take: [25]
    copy_back: [29, 30]
    merge: [35, 36, 37, 38, 39, 40, 41, 44, 45, 46, 48, 49, 52]
    sort: [56, 57, 59, 60, 61, 62, 63]
    main: [79, 80, 81, 82, 83, 84, 85, 86, 90, 93]
former_blind_name: t66e29011286e5849
