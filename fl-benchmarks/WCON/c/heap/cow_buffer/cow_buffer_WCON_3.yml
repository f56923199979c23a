format_version: '2.0'
input_files: cow_buffer_WCON_3.c
diff_file: cow_buffer_WCON_3.diff
tests_file: cow_buffer_WCON_3.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WCON
  category: heap
  function: put
  lines: [70]
  omission: false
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
      gcc: 12.2.0
      cbmc: 6.6.0
      esbmc: 8.4.0
    limits: cgroups+container
    rule: 2
  undefined_behaviour: none
  labels: []
  tells: [unusual-constant]
  difficulty:
    failing_share: 0.06
    inputs: 200
  elements:
    create: [31, 32, 33, 34, 35, 36]
    release: [40, 41, 42, 44, 45, 46, 47, 48]
    share: [53, 54, 55, 57, 58]
    get: [62, 63, 64, 66]
    put: [70, 71, 72, 73, 76]
former_blind_name: te6cf5b6e0aea8ddf
