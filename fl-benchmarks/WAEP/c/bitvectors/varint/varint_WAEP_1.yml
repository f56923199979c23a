format_version: '2.0'
input_files: varint_WAEP_1.c
diff_file: varint_WAEP_1.diff
tests_file: varint_WAEP_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: LP64
fault:
  format_version: 3
  type: WAEP
  category: bitvectors
  function: decode
  lines: [64]
  omission: false
  base:
    task: bitvectors/varint.yml
    sha256: 7a07a1917fd85277d2aa656965c081f3d78a0d6118ecd9e7135632a770c0d6ed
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
  tells: []
  difficulty:
    failing_share: 0.975
    inputs: 200
  elements:
    zigzag: [20, 21, 22, 24]
    unzigzag: [28, 29, 30, 32]
    put: [36, 37, 38, 40, 41]
    encode: [45, 46, 47, 48, 49, 51]
    placed: [55]
    decode: [60, 61, 62, 63, 64, 65, 66, 68, 69, 71, 73]
former_blind_name: t8466f2c210d327f2
