format_version: '2.0'
input_files: utf8_codec_WSTR_15.c
diff_file: utf8_codec_WSTR_15.diff
tests_file: utf8_codec_WSTR_15.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WSTR
  category: bitvectors
  function: feed
  lines: [101]
  omission: false
  base:
    task: bitvectors/utf8_codec.yml
    sha256: 56ffb9d944693eb11ce311a3f01a16f396630f73f040d8d17bdbb7386d5897ae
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
    failing_share: 0.285
    inputs: 200
  elements:
    put_byte: [33, 34]
    tail_length: [38, 39, 40, 41, 42, 43, 44, 46]
    encode: [50, 51, 52, 54, 55, 56, 57]
    start_sequence: [62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 73, 74, 75]
    finish_sequence: [80, 81, 82, 84, 85]
    feed: [90, 91, 92, 93, 95, 96, 97, 99, 101, 102]
    decode: [107, 108]
former_blind_name: t6e1470e32ab03b5d
