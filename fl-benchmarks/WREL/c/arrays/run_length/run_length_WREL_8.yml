format_version: '2.0'
input_files: run_length_WREL_8.c
diff_file: run_length_WREL_8.diff
tests_file: run_length_WREL_8.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WREL
  category: arrays
  function: encode
  lines: [49]
  omission: false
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
  labels: [no-passing-test]
  tells: []
  difficulty:
    failing_share: 0.705
    inputs: 200
  elements:
    emit: [28, 29, 30]
    flush: [34, 35, 36]
    feed: [41, 42, 43, 45]
    encode: [49, 50, 52]
    decode: [57, 58, 59, 60, 61, 62, 63, 64, 65, 67, 70]
    symbol_at: [75, 76, 77, 78, 79, 82]
former_blind_name: t0a2befeea3d8bf5d
