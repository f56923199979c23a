format_version: '2.0'
input_files: small_vector_MIFS_1.c
diff_file: small_vector_MIFS_1.diff
tests_file: small_vector_MIFS_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIFS
  category: heap
  function: move_to
  lines: [29, 30, 32]
  omission: true
  base:
    task: heap/small_vector.yml
    sha256: 6195dcc10b1916bab996f8e8bf8c1e7e0474e1417b1b68c02009597a18ff17fc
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
    failing_share: 0.065
    inputs: 200
  elements:
    move_to: [29, 30, 32]
    fit: [37, 38, 39, 40, 41, 42, 43, 44]
    insert: [49, 51, 52, 53, 56, 57]
    erase: [61, 62, 63, 66, 67]
    main: [72, 73, 74, 76, 77, 78, 79, 80, 82, 83, 84, 85, 86, 87, 89, 90, 91, 93, 100]
former_blind_name: t1b7d52a4e0372b9d
