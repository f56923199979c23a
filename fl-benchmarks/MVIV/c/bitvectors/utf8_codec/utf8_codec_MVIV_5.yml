format_version: '2.0'
input_files: utf8_codec_MVIV_5.c
diff_file: utf8_codec_MVIV_5.diff
tests_file: utf8_codec_MVIV_5.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVIV
  category: bitvectors
  function: main
  lines: [111]
  omission: true
  base:
    task: bitvectors/utf8_codec.yml
    sha256: c3b9f6aa409bc4dcf8115ae968c280122d03e9eb5cbc3a009bc22b74c1547630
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
    limits: cgroups+container
    rule: 2
  undefined_behaviour: uninitialized
  labels: []
  difficulty:
    failing_share: 0.47
    inputs: 200
  elements:
    put_byte: [31, 32]
    tail_length: [36, 37, 38, 39, 40, 41, 42, 44]
    encode: [48, 49, 50, 52, 53, 54, 55]
    start_sequence: [60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 71, 72, 73]
    finish_sequence: [78, 79, 80, 82, 83]
    feed: [88, 89, 90, 91, 93, 94, 95, 97, 99, 100]
    main: [105, 107, 108, 109, 110, 111, 113, 115, 116, 118, 119, 127]
former_blind_name: tbb00ad1923fdc272
