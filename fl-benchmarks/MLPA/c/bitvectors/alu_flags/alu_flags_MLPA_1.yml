format_version: '2.0'
input_files: alu_flags_MLPA_1.c
diff_file: alu_flags_MLPA_1.diff
tests_file: alu_flags_MLPA_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MLPA
  category: bitvectors
  function: adder
  lines: [44, 45, 47]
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
  tells: ['clang:deadcode.DeadStores', 'clang:unused-but-set-variable']
  difficulty:
    failing_share: 0.415
    inputs: 200
  elements:
    set_flag: [23, 24, 26]
    classify: [31, 32]
    adder: [36, 37, 38, 39, 40, 41, 43, 44, 45, 47]
    subtract: [51, 52, 53]
    shift: [57, 58, 59, 60, 62, 63, 65]
    execute: [69, 70, 71, 72, 73, 75, 76, 77, 78, 79, 80, 81, 82, 84, 86, 87, 88]
former_blind_name: te659ed050a2d4762
