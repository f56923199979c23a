format_version: '2.0'
input_files: page_bitmap_WREL_19.c
diff_file: page_bitmap_WREL_19.diff
tests_file: page_bitmap_WREL_19.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WREL
  category: bitvectors
  function: allocate
  lines: [59]
  omission: false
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
  tells: []
  difficulty:
    failing_share: 0.925
    inputs: 200
  elements:
    span: [25]
    find_run: [29, 30, 31, 32, 34, 35, 37, 38, 39, 41, 42, 43, 45, 46, 48]
    claim: [52, 53, 54]
    allocate: [58, 59, 60, 62, 63, 65]
    starts_run: [69, 70]
    release: [74, 75, 76, 77, 78, 79, 81, 82]
former_blind_name: t47910890ab060023
