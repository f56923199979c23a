format_version: '2.0'
input_files: replay_window_WCON_4.c
diff_file: replay_window_WCON_4.diff
tests_file: replay_window_WCON_4.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: LP64
fault:
  format_version: 3
  type: WCON
  category: bitvectors
  function: screen
  lines: [50]
  omission: false
  base:
    task: bitvectors/replay_window.yml
    sha256: db25700e81c8548bc8b2a7d8d6a6fa5b43cf376e22d6d66decd0ea6b87dac71b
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
    failing_share: 0.305
    inputs: 200
  elements:
    block_of: [27]
    bit_of: [31]
    clear_blocks: [35, 36]
    slide_to: [41, 42, 43, 44]
    screen: [48, 49, 50, 51, 52, 53, 56]
    accept: [60, 61, 63, 64]
    receive: [69, 70, 71, 73, 74, 76, 78]
former_blind_name: td20d4cc6e70eeaa6
