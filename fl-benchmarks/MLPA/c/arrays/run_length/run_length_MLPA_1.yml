format_version: '2.0'
input_files: run_length_MLPA_1.c
diff_file: run_length_MLPA_1.diff
tests_file: run_length_MLPA_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MLPA
  category: arrays
  function: emit
  lines: [28]
  omission: true
  base:
    task: arrays/run_length.yml
    sha256: 23d1f279a3eb9ebff639149016dbf3109c6b7f95ae59b4532d5bf5c17d9126bf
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
  tells: ['clang:unused-parameter']
  difficulty:
    failing_share: 0.815
    inputs: 200
  elements:
    emit: [28]
    flush: [32, 33, 34]
    feed: [39, 40, 41, 43]
    encode: [47, 48, 50]
    decode: [55, 56, 57, 58, 59, 60, 61, 62, 63, 65, 68]
    symbol_at: [73, 74, 75, 76, 77, 80]
former_blind_name: t3575711a3767cc45
