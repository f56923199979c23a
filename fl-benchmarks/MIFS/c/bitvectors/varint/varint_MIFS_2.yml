format_version: '2.0'
input_files: varint_MIFS_2.c
diff_file: varint_MIFS_2.diff
tests_file: varint_MIFS_2.tests.json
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
  function: unzigzag
  lines: [26, 27]
  omission: true
  base:
    task: bitvectors/varint.yml
    sha256: 27143282178aee19911616b2ba4c6a03aab60b89c027340033a4ed752833e2da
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
    failing_share: 0.45
    inputs: 200
  elements:
    zigzag: [18, 19, 20, 22]
    unzigzag: [26, 27]
    put: [31, 32, 33, 35, 36]
    encode: [40, 41, 42, 43, 44, 46]
    placed: [50]
    decode: [55, 56, 57, 58, 59, 60, 61, 63, 64, 66, 68]
    main: [72, 74, 75, 76, 81, 82, 85]
former_blind_name: t4d615a0f131ee230
