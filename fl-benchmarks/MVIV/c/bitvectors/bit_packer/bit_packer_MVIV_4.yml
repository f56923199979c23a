format_version: '2.0'
input_files: bit_packer_MVIV_4.c
diff_file: bit_packer_MVIV_4.diff
tests_file: bit_packer_MVIV_4.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: LP64
fault:
  format_version: 2
  type: MVIV
  category: bitvectors
  function: main
  lines: [86]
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
    limits: cgroups+container
    rule: 2
  undefined_behaviour: uninitialized
  labels: [no-passing-test]
  difficulty:
    failing_share: 1.0
    inputs: 200
  elements:
    low_bits: [28]
    advance: [32, 33, 34, 35]
    put_piece: [41, 42]
    put_field: [46, 47, 48, 49, 51]
    flush: [57, 58]
    get_bit: [64, 65, 66]
    get_field: [70, 71, 72, 73, 74, 76, 78]
    main: [82, 83, 84, 85, 86, 88, 89, 91, 92, 94, 97, 98, 99, 106]
former_blind_name: t243260537bb7edc8
