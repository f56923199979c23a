format_version: '2.0'
input_files: alu_flags_MIFS_2.c
diff_file: alu_flags_MIFS_2.diff
tests_file: alu_flags_MIFS_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIFS
  category: bitvectors
  function: adder
  lines: [41, 42]
  omission: true
  base:
    task: bitvectors/alu_flags.yml
    sha256: 49561ee2ef24bd50e22d951122c68677c2221a29f9b146eccca3e44b8eff41bd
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
    failing_share: 0.1
    inputs: 200
  elements:
    set_flag: [21, 22, 24]
    classify: [29, 30]
    adder: [34, 35, 36, 37, 38, 39, 41, 42, 43, 44]
    subtract: [48, 49, 50]
    shift: [54, 55, 56, 57, 59, 60, 62]
    execute: [66, 67, 68, 69, 70, 72, 73, 74, 75, 76, 77, 78, 79, 81, 83, 84, 85]
    main: [117, 120, 121, 122, 123, 125]
former_blind_name: ta7ee691f02d803e9
