format_version: '2.0'
input_files: bit_packer_MIEB_1.c
diff_file: bit_packer_MIEB_1.diff
tests_file: bit_packer_MIEB_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: LP64
fault:
  format_version: 2
  type: MIEB
  category: bitvectors
  function: put_field
  lines: [46, 47]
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
    failing_share: 0.225
    inputs: 200
  elements:
    low_bits: [28]
    advance: [32, 33, 34, 35]
    put_piece: [41, 42]
    put_field: [46, 47]
    flush: [52, 53]
    get_bit: [59, 60, 61]
    get_field: [65, 66, 67, 68, 69, 71, 73]
    main: [77, 78, 79, 80, 81, 83, 84, 86, 87, 89, 92, 93, 94, 101]
former_blind_name: te0857fb7ed28e39c
