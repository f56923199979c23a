format_version: '2.0'
input_files: edit_script_MIA_1.c
diff_file: edit_script_MIA_1.diff
tests_file: edit_script_MIA_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIA
  category: loops
  function: smaller
  lines: [19]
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
    failing_share: 0.455
    inputs: 200
  elements:
    smaller: [19, 20]
    fill_cell: [24, 25, 26, 28, 29, 30, 32, 33]
    fill_table: [37, 38, 39]
    write_letter: [45]
    trace_back: [50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 65, 66, 67]
    main: [73, 74, 75, 76, 77, 78, 79, 80, 82, 85, 86, 88, 95]
former_blind_name: td9740b307cd43614
