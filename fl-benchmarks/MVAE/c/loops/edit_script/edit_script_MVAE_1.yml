format_version: '2.0'
input_files: edit_script_MVAE_1.c
diff_file: edit_script_MVAE_1.diff
tests_file: edit_script_MVAE_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVAE
  category: loops
  function: fill_cell
  lines: [26, 27]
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
    failing_share: 0.375
    inputs: 200
  elements:
    smaller: [19, 20, 22]
    fill_cell: [26, 27, 29, 30, 31, 33, 34]
    fill_table: [38, 39, 40]
    write_letter: [46]
    trace_back: [51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 66, 67, 68]
    main: [74, 75, 76, 77, 78, 79, 80, 81, 83, 86, 87, 89, 96]
former_blind_name: t99b2d86582ab91d5
