format_version: '2.0'
input_files: alu_flags_MULTI2_39.c
diff_file: alu_flags_MULTI2_39.diff
tests_file: alu_flags_MULTI2_39.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI2
  category: bitvectors
  function: adder
  lines: [38, 72]
  faults:
  - type: WVAV
    made_by: coccinelle
    lines: [38]
  - type: WCON
    made_by: coccinelle
    lines: [72]
  omission: false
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
  tells: [repeated-operand]
  difficulty:
    failing_share: 0.58
    inputs: 200
  elements:
    set_flag: [23, 24, 26]
    classify: [31, 32]
    adder: [36, 37, 38, 39, 40, 41, 43, 44, 45, 47, 48, 49]
    subtract: [53, 54, 55]
    shift: [59, 60, 61, 62, 64, 65, 67]
    execute: [71, 72, 73, 74, 75, 77, 78, 79, 80, 81, 82, 83, 84, 86, 88, 89, 90]
former_blind_name: t60698797d155286c
