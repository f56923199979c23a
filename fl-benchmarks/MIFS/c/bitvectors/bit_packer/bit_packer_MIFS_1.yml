format_version: '2.0'
input_files: bit_packer_MIFS_1.c
diff_file: bit_packer_MIFS_1.diff
tests_file: bit_packer_MIFS_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: LP64
fault:
  format_version: 2
  type: MIFS
  category: bitvectors
  function: advance
  lines: [32]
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
    advance: [32]
    put_piece: [37, 38]
    put_field: [42, 43, 44, 45, 47]
    flush: [53, 54]
    get_bit: [60, 61, 62]
    get_field: [66, 67, 68, 69, 70, 72, 74]
    main: [78, 79, 80, 81, 82, 84, 85, 87, 88, 90, 93, 94, 95, 102]
former_blind_name: t956aadebcb55774a
