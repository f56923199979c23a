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
  format_version: 3
  type: MIFS
  category: bitvectors
  function: advance
  lines: [34]
  omission: true
  base:
    task: bitvectors/bit_packer.yml
    sha256: a8065802d28e0df377e280d3710ecce961ed0d9df2d73e7249a906cb0ee51d98
  license: Apache-2.0
  oracle: assertion
  evidence:
    level: proved
    proved_by: [cbmc, esbmc]
    found_by: search
    confirmed_by: [cbmc, esbmc, replay]
    pinned: false
    strict: false
    tools:
      vfit: 0.1.0
      coccinelle: 1.1.1
      clang: 14.0.6
      gcc: 12.2.0
      cbmc: 6.6.0
      esbmc: 8.4.0
    limits: cgroups+container
    rule: 2
  undefined_behaviour: none
  labels: []
  tells: [unused-name]
  difficulty:
    failing_share: 0.915
    inputs: 200
  elements:
    low_bits: [30]
    advance: [34]
    put_piece: [39, 40]
    put_field: [44, 45, 46, 47, 49]
    flush: [55, 56]
    get_bit: [62, 63, 64]
    get_field: [68, 69, 70, 71, 72, 74, 76]
former_blind_name: te096ebd9f9175c1a
