format_version: '2.0'
input_files: edit_script_MIFS_3.c
diff_file: edit_script_MIFS_3.diff
tests_file: edit_script_MIFS_3.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIFS
  category: loops
  function: fill_cell
  lines: [30, 31]
  omission: true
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
    failing_share: 0.225
    inputs: 200
  elements:
    smaller: [19, 20, 22]
    fill_cell: [26, 27, 28, 30, 31, 32]
    fill_table: [36, 37, 38]
    write_letter: [44]
    trace_back: [49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 64, 65, 66]
    main: [72, 73, 74, 75, 76, 77, 78, 79, 81, 84, 85, 87, 94]
former_blind_name: tb5914930735a567b
