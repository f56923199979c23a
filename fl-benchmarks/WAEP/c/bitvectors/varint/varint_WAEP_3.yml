format_version: '2.0'
input_files: varint_WAEP_3.c
diff_file: varint_WAEP_3.diff
tests_file: varint_WAEP_3.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: LP64
fault:
  format_version: 2
  type: WAEP
  category: bitvectors
  function: decode
  lines: [62]
  omission: false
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
    failing_share: 0.995
    inputs: 200
  elements:
    zigzag: [18, 19, 20, 22]
    unzigzag: [26, 27, 28, 30]
    put: [34, 35, 36, 38, 39]
    encode: [43, 44, 45, 46, 47, 49]
    placed: [53]
    decode: [58, 59, 60, 61, 62, 63, 64, 66, 67, 69, 71]
    main: [75, 77, 78, 79, 84, 85, 88]
former_blind_name: t155e36c1aea881d0
