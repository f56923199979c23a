format_version: '2.0'
input_files: probing_table_MVIV_4.c
diff_file: probing_table_MVIV_4.diff
tests_file: probing_table_MVIV_4.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVIV
  category: arrays
  function: get
  lines: [73]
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
    limits: cgroups+container
    rule: 2
  undefined_behaviour: uninitialized
  labels: []
  difficulty:
    failing_share: 0.455
    inputs: 200
  elements:
    slot_at: [23]
    find: [27, 28, 29, 30, 32, 33, 36]
    occupy: [40, 41, 42]
    put: [46, 47, 48, 49, 50, 52, 54]
    erase: [59, 60, 61, 63, 64, 66, 68]
    get: [72, 73, 74, 75, 77]
    main: [81, 82, 83, 84, 85, 86, 87, 89, 91, 92, 99]
former_blind_name: t261c6b689b8da007
