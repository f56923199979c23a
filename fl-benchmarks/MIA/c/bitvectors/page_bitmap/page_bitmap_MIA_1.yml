format_version: '2.0'
input_files: page_bitmap_MIA_1.c
diff_file: page_bitmap_MIA_1.diff
tests_file: page_bitmap_MIA_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIA
  category: bitvectors
  function: find_run
  lines: [31, 32, 34]
  omission: true
  base:
    task: bitvectors/page_bitmap.yml
    sha256: 6e6d34863dd8ecf8cd2c07b75a9c665aeb7486d11b2d27664606ef8256944829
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
  tells: ['clang:unreachable-code']
  difficulty:
    failing_share: 0.925
    inputs: 200
  elements:
    span: [25]
    find_run: [29, 30, 31, 32, 34, 35, 36, 37, 39, 40, 41, 43, 44, 46]
    claim: [50, 51, 52]
    allocate: [56, 57, 58, 60, 61, 63]
    starts_run: [67, 68]
    release: [72, 73, 74, 75, 76, 77, 79, 80]
former_blind_name: ta0c92d7b569a225e
