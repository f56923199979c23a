format_version: '2.0'
input_files: base64_quantum_MFC_1.c
diff_file: base64_quantum_MFC_1.diff
tests_file: base64_quantum_MFC_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MFC
  category: bitvectors
  function: encode
  lines: [50, 51]
  omission: true
  base:
    task: bitvectors/base64_quantum.yml
    sha256: 82a1a3839220355deead5fef7ce9b760650be8dfc94b245e31666922adac0a76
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
    failing_share: 0.92
    inputs: 200
  elements:
    put_char: [23, 24]
    put_digit: [28, 29, 30, 31, 32, 33, 34, 35, 37]
    encode: [42, 43, 44, 45, 46, 49, 50, 51, 52, 53]
    digit_value: [59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 71]
    put_byte: [76, 77]
    decode: [82, 83, 84, 85, 86, 87, 89, 90, 92, 93, 94, 95, 96, 97, 101]
    main: [105, 106, 107, 108, 111, 112, 114, 122]
former_blind_name: t5edc00943cb4329a
