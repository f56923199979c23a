format_version: '2.0'
input_files: replay_window_MVAE_1.c
diff_file: replay_window_MVAE_1.diff
tests_file: replay_window_MVAE_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: LP64
fault:
  format_version: 3
  type: MVAE
  category: bitvectors
  function: slide_to
  lines: [43]
  omission: true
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
  tells: [unused-name]
  difficulty:
    failing_share: 0.84
    inputs: 200
  elements:
    block_of: [27]
    bit_of: [31]
    clear_blocks: [35, 36]
    slide_to: [41, 42, 43]
    screen: [47, 48, 49, 50, 51, 52, 55]
    accept: [59, 60, 62, 63]
    receive: [68, 69, 70, 72, 73, 75, 77]
former_blind_name: t376cd7bc0d20f90e
