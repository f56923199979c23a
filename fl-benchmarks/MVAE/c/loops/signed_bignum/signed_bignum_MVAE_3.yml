format_version: '2.0'
input_files: signed_bignum_MVAE_3.c
diff_file: signed_bignum_MVAE_3.diff
tests_file: signed_bignum_MVAE_3.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MVAE
  category: loops
  function: store_column
  lines: [60, 62, 64]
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
  tells: ['clang:deadcode.DeadStores', 'clang:unused-parameter', unused-name]
  difficulty:
    failing_share: 0.485
    inputs: 200
  elements:
    normalize: [24, 25, 26, 27, 30, 31]
    load: [36, 37, 38, 39, 40, 42]
    is_smaller: [46, 47, 49, 50, 51, 54]
    store_column: [59, 60, 61, 62, 64]
    add_magnitudes: [68, 69, 70]
    subtract_magnitudes: [75, 76, 77, 78, 79, 80, 82, 84]
    add: [89, 90, 91, 92, 93, 94, 96, 98]
    add_or_subtract: [104, 105, 107]
former_blind_name: tc6620efd0b98cb69
