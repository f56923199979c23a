format_version: '2.0'
input_files: alu_flags_WVAV_11.c
diff_file: alu_flags_WVAV_11.diff
tests_file: alu_flags_WVAV_11.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: WVAV
  category: bitvectors
  function: execute
  lines: [73]
  omission: false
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
    failing_share: 0.075
    inputs: 200
  elements:
    set_flag: [21, 22, 24]
    classify: [29, 30]
    adder: [34, 35, 36, 37, 38, 39, 41, 42, 43, 45, 46, 47]
    subtract: [51, 52, 53]
    shift: [57, 58, 59, 60, 62, 63, 65]
    execute: [69, 70, 71, 72, 73, 75, 76, 77, 78, 79, 80, 81, 82, 84, 86, 87, 88]
    main: [120, 123, 124, 125, 126, 128]
former_blind_name: t48dc6b5dfcc16d45
