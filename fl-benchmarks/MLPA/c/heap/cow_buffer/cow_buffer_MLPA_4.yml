format_version: '2.0'
input_files: cow_buffer_MLPA_4.c
diff_file: cow_buffer_MLPA_4.diff
tests_file: cow_buffer_MLPA_4.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MLPA
  category: heap
  function: create
  lines: [32, 33]
  omission: true
  base:
    task: heap/cow_buffer.yml
    sha256: 91c2f15bd42c0b9ebaf5d209adcda33b74aff064c519e733ce2199385a28836f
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
  labels: []
  tells: ['clang:unused-parameter', unused-name]
  difficulty:
    failing_share: 0.575
    inputs: 200
  elements:
    create: [31, 32, 33, 34]
    release: [38, 39, 40, 42, 43, 44, 45, 46]
    share: [51, 52, 53, 55, 56]
    get: [60, 61, 62, 64]
    put: [68, 69, 70, 71, 74]
former_blind_name: t253ce4aaa65bfa2f
