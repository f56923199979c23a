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
  format_version: 2
  type: MVAE
  category: bitvectors
  function: slide_to
  lines: [41]
  omission: true
  base:
    task: bitvectors/replay_window.yml
    sha256: ab6b81b647a87256feb256ecd2bb03661294f7ef990b8b7775a0dc237f0aa285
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
    failing_share: 0.865
    inputs: 200
  elements:
    block_of: [25]
    bit_of: [29]
    clear_blocks: [33, 34]
    slide_to: [39, 40, 41]
    screen: [45, 46, 47, 48, 49, 50, 53]
    accept: [57, 58, 60, 61]
    receive: [66, 67, 68, 70, 71, 73, 75]
    main: [79, 80, 81, 83, 84, 85, 86, 94, 95, 96, 101, 105]
former_blind_name: teb1cd55e7f4ec63f
