format_version: '2.0'
input_files: signed_bignum_MULTI3_13.c
diff_file: signed_bignum_MULTI3_13.diff
tests_file: signed_bignum_MULTI3_13.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI3
  category: loops
  function: normalize
  lines: [26, 59, 91]
  faults:
  - type: WCON
    made_by: coccinelle
    lines: [26]
  - type: WVAV
    made_by: coccinelle
    lines: [59]
  - type: WREL
    made_by: coccinelle
    lines: [91]
  omission: false
  base:
    task: loops/signed_bignum.yml
    sha256: d82bf1cd304ae8cdb8db2c4365559e5c3132fdb594aa58155a4413bb4581ea78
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
  labels: [no-passing-test]
  tells: []
  difficulty:
    failing_share: 1.0
    inputs: 200
  elements:
    normalize: [24, 25, 26, 27, 30, 31]
    load: [36, 37, 38, 39, 40, 42]
    is_smaller: [46, 47, 49, 50, 51, 54]
    store_column: [59, 60, 61, 62, 64, 65]
    add_magnitudes: [69, 70, 71]
    subtract_magnitudes: [76, 77, 78, 79, 80, 81, 83, 85]
    add: [90, 91, 92, 93, 94, 95, 97, 99]
    add_or_subtract: [105, 106, 108]
former_blind_name: ta5c1589d3a0a912f
