format_version: '2.0'
input_files: alu_flags_MFC_1.c
diff_file: alu_flags_MFC_1.diff
tests_file: alu_flags_MFC_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MFC
  category: bitvectors
  function: classify
  lines: [31]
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
    failing_share: 0.435
    inputs: 200
  elements:
    set_flag: [23, 24, 26]
    classify: [31]
    adder: [35, 36, 37, 38, 39, 40, 42, 43, 44, 46, 47, 48]
    subtract: [52, 53, 54]
    shift: [58, 59, 60, 61, 63, 64, 66]
    execute: [70, 71, 72, 73, 74, 76, 77, 78, 79, 80, 81, 82, 83, 85, 87, 88, 89]
former_blind_name: t07ddd90ac556263e
