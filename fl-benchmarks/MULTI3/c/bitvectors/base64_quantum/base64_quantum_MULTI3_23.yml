format_version: '2.0'
input_files: base64_quantum_MULTI3_23.c
diff_file: base64_quantum_MULTI3_23.diff
tests_file: base64_quantum_MULTI3_23.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI3
  category: bitvectors
  function: put_digit
  lines: [30, 32, 50, 69]
  faults:
  - type: MIEB
    made_by: coccinelle
    lines: [30, 32]
  - type: WEXP
    made_by: coccinelle
    lines: [50]
  - type: MLC
    made_by: coccinelle
    lines: [69]
  omission: false
  base:
    task: bitvectors/base64_quantum.yml
    sha256: c329d9709a1c45a80c173deff9265e89ff77ab33c687a1ca603e0bd4be91af88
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
    failing_share: 0.825
    inputs: 200
  elements:
    put_char: [25, 26]
    put_digit: [30, 31, 32, 33, 34, 35, 37]
    encode: [42, 43, 44, 45, 46, 49, 50, 51, 52, 53, 54]
    digit_value: [60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 72]
    put_byte: [77, 78]
    decode: [83, 84, 85, 86, 87, 88, 90, 91, 93, 94, 95, 96, 97, 98, 102]
former_blind_name: tff0f2792d0dea8db
