format_version: '2.0'
input_files: gap_buffer_WOPR_2.c
diff_file: gap_buffer_WOPR_2.diff
tests_file: gap_buffer_WOPR_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WOPR
  category: arrays
  function: press
  lines: [60]
  omission: false
  base:
    task: arrays/gap_buffer.yml
    sha256: f51343b7ab30666d5bfa2e2dadf71f71c93800495e80846d0c64bd032c128881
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
    failing_share: 0.405
    inputs: 200
  elements:
    copy_cell: [25]
    move_left: [29, 30, 32, 33, 34]
    move_right: [38, 39, 40, 41]
    insert: [46, 47, 48, 49]
    press: [54, 55, 56, 57, 58, 59, 60, 61, 62, 63]
former_blind_name: t359cebde30522263
