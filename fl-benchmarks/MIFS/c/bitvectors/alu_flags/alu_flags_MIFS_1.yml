format_version: '2.0'
input_files: alu_flags_MIFS_1.c
diff_file: alu_flags_MIFS_1.diff
tests_file: alu_flags_MIFS_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIFS
  category: bitvectors
  function: adder
  lines: [38, 39]
  omission: true
  base:
    task: bitvectors/alu_flags.yml
    sha256: fb8058e7c273c0094f702a1ec634d220a550742cec694b1fc4da2367b3b069a0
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
    failing_share: 0.145
    inputs: 200
  elements:
    set_flag: [23, 24, 26]
    classify: [31, 32]
    adder: [36, 37, 38, 39, 40, 41, 43, 44, 45]
    subtract: [49, 50, 51]
    shift: [55, 56, 57, 58, 60, 61, 63]
    execute: [67, 68, 69, 70, 71, 73, 74, 75, 76, 77, 78, 79, 80, 82, 84, 85, 86]
former_blind_name: t25a558e02ceecf44
