format_version: '2.0'
input_files: bit_packer_MFC_1.c
diff_file: bit_packer_MFC_1.diff
tests_file: bit_packer_MFC_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: LP64
fault:
  format_version: 2
  type: MFC
  category: bitvectors
  function: put_piece
  lines: [41]
  omission: true
  base:
    task: bitvectors/bit_packer.yml
    sha256: 850a7b788b36e5f675970cbcbdb7e664697245af9abf64d0d7abf1dd15e75426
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
    failing_share: 0.91
    inputs: 200
  elements:
    low_bits: [28]
    advance: [32, 33, 34, 35]
    put_piece: [41]
    put_field: [45, 46, 47, 48, 50]
    flush: [56, 57]
    get_bit: [63, 64, 65]
    get_field: [69, 70, 71, 72, 73, 75, 77]
    main: [81, 82, 83, 84, 85, 87, 88, 90, 91, 93, 96, 97, 98, 105]
former_blind_name: t0f28e3ede1b683c0
