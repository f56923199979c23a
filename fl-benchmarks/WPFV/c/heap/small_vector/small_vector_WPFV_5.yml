format_version: '2.0'
input_files: small_vector_WPFV_5.c
diff_file: small_vector_WPFV_5.diff
tests_file: small_vector_WPFV_5.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: WPFV
  category: heap
  function: main
  lines: [89]
  omission: false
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
    failing_share: 0.06
    inputs: 200
  elements:
    move_to: [29, 30, 32, 33, 34, 36]
    fit: [41, 42, 43, 44, 45, 46, 47, 48]
    insert: [53, 55, 56, 57, 60, 61]
    erase: [65, 66, 67, 70, 71]
    main: [76, 77, 78, 80, 81, 82, 83, 84, 86, 87, 88, 89, 90, 91, 93, 94, 95, 97, 104]
former_blind_name: t47372979861d27c4
