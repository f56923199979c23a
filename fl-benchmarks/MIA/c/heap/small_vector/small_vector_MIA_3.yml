format_version: '2.0'
input_files: small_vector_MIA_3.c
diff_file: small_vector_MIA_3.diff
tests_file: small_vector_MIA_3.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIA
  category: heap
  function: insert
  lines: [55, 56]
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
    limits: cgroups+container
    rule: 2
  undefined_behaviour: uninitialized
  labels: []
  difficulty:
    failing_share: 0.115
    inputs: 200
  elements:
    move_to: [29, 30, 32, 33, 34, 36]
    fit: [41, 42, 43, 44, 45, 46, 47, 48]
    insert: [53, 55, 56, 58, 59]
    erase: [63, 64, 65, 68, 69]
    main: [74, 75, 76, 78, 79, 80, 81, 82, 84, 85, 86, 87, 88, 89, 91, 92, 93, 95, 102]
former_blind_name: t14f9781bcabdd8dd
