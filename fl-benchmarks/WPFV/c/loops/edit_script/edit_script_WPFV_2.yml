format_version: '2.0'
input_files: edit_script_WPFV_2.c
diff_file: edit_script_WPFV_2.diff
tests_file: edit_script_WPFV_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: WPFV
  category: loops
  function: fill_table
  lines: [41]
  omission: false
  base:
    task: loops/edit_script.yml
    sha256: 6e7d44f53772e2a3f23c436225e977e3a7f983a826d9d88ba6e2a7ac6302715d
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
    failing_share: 0.395
    inputs: 200
  elements:
    smaller: [19, 20, 22]
    fill_cell: [26, 27, 28, 30, 31, 32, 34, 35]
    fill_table: [39, 40, 41]
    write_letter: [47]
    trace_back: [52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 67, 68, 69]
    main: [75, 76, 77, 78, 79, 80, 81, 82, 84, 87, 88, 90, 97]
former_blind_name: tfdb858cce492e028
