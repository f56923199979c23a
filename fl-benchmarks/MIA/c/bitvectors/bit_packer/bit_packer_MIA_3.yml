format_version: '2.0'
input_files: bit_packer_MIA_3.c
diff_file: bit_packer_MIA_3.diff
tests_file: bit_packer_MIA_3.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: LP64
fault:
  format_version: 3
  type: MIA
  category: bitvectors
  function: get_field
  lines: [74, 75]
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
  tells: ['clang:unused-parameter']
  difficulty:
    failing_share: 0.845
    inputs: 200
  elements:
    low_bits: [30]
    advance: [34, 35, 36, 37]
    put_piece: [43, 44]
    put_field: [48, 49, 50, 51, 53]
    flush: [59, 60]
    get_bit: [66, 67, 68]
    get_field: [72, 73, 74, 75, 76, 78]
former_blind_name: t8ece75f63ff43379
