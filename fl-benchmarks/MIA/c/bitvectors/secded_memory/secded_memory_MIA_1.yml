format_version: '2.0'
input_files: secded_memory_MIA_1.c
diff_file: secded_memory_MIA_1.diff
tests_file: secded_memory_MIA_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIA
  category: bitvectors
  function: next_data_position
  lines: [37]
  omission: true
  base:
    task: bitvectors/secded_memory.yml
    sha256: 2303c286daad2baa8553778d3db83bcfa5ff46b4d77dbd47fef26cb98b8130fc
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
    failing_share: 0.585
    inputs: 200
  elements:
    parity: [25, 26, 27, 28]
    flip: [33]
    next_data_position: [37, 38]
    syndrome: [42, 43, 44, 46]
    write_cell: [50, 51, 52, 53, 54, 55, 56, 59, 60, 61, 62, 65, 66]
    scrub: [71, 72, 73, 74, 75, 76, 77, 78, 79, 80, 82]
    read_cell: [86, 87, 88]
    main: [92, 93, 94, 96, 97, 98, 99, 100, 101, 102, 103, 105, 106, 107, 109, 110, 111, 112, 114, 116,
      121]
former_blind_name: t14330744ad375c37
