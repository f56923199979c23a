format_version: '2.0'
input_files: probing_table_MIFS_2.c
diff_file: probing_table_MIFS_2.diff
tests_file: probing_table_MIFS_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIFS
  category: arrays
  function: find
  lines: [27, 29, 30]
  omission: true
  base:
    task: arrays/probing_table.yml
    sha256: eb3e3670c0271590dd50a5f65ce3247416f6ad4f05677aa5731f4da8455e2e25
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
    failing_share: 0.545
    inputs: 200
  elements:
    slot_at: [23]
    find: [27, 28, 29, 30, 33]
    occupy: [37, 38, 39]
    put: [43, 44, 45, 46, 47, 49, 51]
    erase: [56, 57, 58, 60, 61, 63, 65]
    get: [69, 70, 71, 72, 74]
    main: [78, 79, 80, 81, 82, 83, 84, 86, 88, 89, 96]
former_blind_name: t44f17b286a19f5fb
