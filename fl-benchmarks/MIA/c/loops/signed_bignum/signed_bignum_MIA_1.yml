format_version: '2.0'
input_files: signed_bignum_MIA_1.c
diff_file: signed_bignum_MIA_1.diff
tests_file: signed_bignum_MIA_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIA
  category: loops
  function: normalize
  lines: [25, 26]
  omission: true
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
  labels: []
  tells: []
  difficulty:
    failing_share: 0.965
    inputs: 200
  elements:
    normalize: [24, 25, 26, 28, 29]
    load: [34, 35, 36, 37, 38, 40]
    is_smaller: [44, 45, 47, 48, 49, 52]
    store_column: [57, 58, 59, 60, 62, 63]
    add_magnitudes: [67, 68, 69]
    subtract_magnitudes: [74, 75, 76, 77, 78, 79, 81, 83]
    add: [88, 89, 90, 91, 92, 93, 95, 97]
    add_or_subtract: [103, 104, 106]
former_blind_name: t913a4f4c64215727
