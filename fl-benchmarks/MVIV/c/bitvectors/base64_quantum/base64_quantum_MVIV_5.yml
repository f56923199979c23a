format_version: '2.0'
input_files: base64_quantum_MVIV_5.c
diff_file: base64_quantum_MVIV_5.diff
tests_file: base64_quantum_MVIV_5.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MVIV
  category: bitvectors
  function: decode
  lines: [87]
  omission: true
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
      cbmc: 6.6.0
      esbmc: 8.4.0
    limits: cgroups+container
    rule: 2
  undefined_behaviour: uninitialized
  labels: [no-passing-test]
  tells: ['clang:uninitialized']
  difficulty:
    failing_share: 1.0
    inputs: 200
  elements:
    put_char: [25, 26]
    put_digit: [30, 31, 32, 33, 34, 35, 36, 37, 39]
    encode: [44, 45, 46, 47, 48, 51, 52, 53, 54, 55, 56]
    digit_value: [62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 72, 74]
    put_byte: [79, 80]
    decode: [85, 86, 87, 88, 89, 90, 92, 93, 95, 96, 97, 98, 99, 100, 104]
former_blind_name: t2f1d717ed067eb5d
