format_version: '2.0'
input_files: run_length_MLC_1.c
diff_file: run_length_MLC_1.diff
tests_file: run_length_MLC_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MLC
  category: arrays
  function: feed
  lines: [39]
  omission: false
  base:
    task: arrays/run_length.yml
    sha256: 1418448439ebb3182cf95ad038e0293ec5d0bc6e7a2f2625751036634004cba3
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
    failing_share: 0.8
    inputs: 200
  elements:
    emit: [26, 27, 28]
    flush: [32, 33, 34]
    feed: [39, 40, 41, 43]
    encode: [47, 48, 50]
    decode: [55, 56, 57, 58, 59, 60, 61, 62, 63, 65, 68]
    symbol_at: [73, 74, 75, 76, 77, 80]
    main: [84, 85, 86, 88, 89, 90, 102]
former_blind_name: ta6b6cc8d80cdaeec
