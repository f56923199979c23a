format_version: '2.0'
input_files: run_length_MFC_2.c
diff_file: run_length_MFC_2.diff
tests_file: run_length_MFC_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MFC
  category: arrays
  function: feed
  lines: [41, 42]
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
  tells: []
  difficulty:
    failing_share: 0.56
    inputs: 200
  elements:
    emit: [28, 29, 30]
    flush: [34, 35, 36]
    feed: [41, 42, 44]
    encode: [48, 49, 51]
    decode: [56, 57, 58, 59, 60, 61, 62, 63, 64, 66, 69]
    symbol_at: [74, 75, 76, 77, 78, 81]
former_blind_name: tb0958ca847162a43
