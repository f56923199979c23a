format_version: '2.0'
input_files: page_bitmap_MIFS_7.c
diff_file: page_bitmap_MIFS_7.diff
tests_file: page_bitmap_MIFS_7.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIFS
  category: bitvectors
  function: release
  lines: [74, 75]
  omission: true
  base:
    task: bitvectors/page_bitmap.yml
    sha256: 47c5e959790b5dc78b51b56db6dec3602f0345bb48f6cf50022fb874af6e66ae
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
    failing_share: 0.69
    inputs: 200
  elements:
    span: [23]
    find_run: [27, 28, 29, 30, 32, 33, 35, 36, 37, 39, 40, 41, 43, 44, 46]
    claim: [50, 51, 52]
    allocate: [56, 57, 58, 60, 61, 63]
    starts_run: [67, 68]
    release: [72, 73, 74, 75, 76]
    main: [81, 82, 84, 85, 86, 88, 89, 90, 91, 93, 94, 97, 99, 100, 107]
former_blind_name: t24c04d4e435997f5
