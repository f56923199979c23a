format_version: '2.0'
input_files: probing_table_MLPA_1.c
diff_file: probing_table_MLPA_1.diff
tests_file: probing_table_MLPA_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MLPA
  category: arrays
  function: occupy
  lines: [40]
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
    failing_share: 0.955
    inputs: 200
  elements:
    slot_at: [23]
    find: [27, 28, 29, 30, 32, 33, 36]
    occupy: [40]
    put: [44, 45, 46, 47, 48, 50, 52]
    erase: [57, 58, 59, 61, 62, 64, 66]
    get: [70, 71, 72, 73, 75]
    main: [79, 80, 81, 82, 83, 84, 85, 87, 89, 90, 97]
former_blind_name: td67ffd20b36f3d2d
