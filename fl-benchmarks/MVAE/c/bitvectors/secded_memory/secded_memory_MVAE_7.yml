format_version: '2.0'
input_files: secded_memory_MVAE_7.c
diff_file: secded_memory_MVAE_7.diff
tests_file: secded_memory_MVAE_7.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVAE
  category: bitvectors
  function: main
  lines: [98, 116]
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
    failing_share: 0.365
    inputs: 200
  elements:
    parity: [25, 26, 27, 28]
    flip: [33]
    next_data_position: [37, 38, 40]
    syndrome: [44, 45, 46, 48]
    write_cell: [52, 53, 54, 55, 56, 57, 58, 61, 62, 63, 64, 67, 68]
    scrub: [73, 74, 75, 76, 77, 78, 79, 80, 81, 82, 84]
    read_cell: [88, 89, 90]
    main: [94, 95, 96, 98, 99, 100, 101, 102, 103, 104, 105, 107, 108, 109, 111, 112, 113, 114, 116, 122]
former_blind_name: t772cd9a589c4d82f
