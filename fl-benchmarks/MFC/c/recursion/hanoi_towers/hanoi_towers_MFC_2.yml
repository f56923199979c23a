format_version: '2.0'
input_files: hanoi_towers_MFC_2.c
diff_file: hanoi_towers_MFC_2.diff
tests_file: hanoi_towers_MFC_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MFC
  category: recursion
  function: move_tower
  lines: [43, 44]
  omission: true
  base:
    task: recursion/hanoi_towers.yml
    sha256: 9a54f37fc3f1658b52058738c3f87454867d304f3f0c46937596f631d5e3accb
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
    failing_share: 0.225
    inputs: 200
  elements:
    third_peg: [23]
    place: [29, 30]
    move_disk: [36, 37, 38]
    move_tower: [42, 43, 44, 45]
    gather: [51, 52, 54, 55, 56, 58, 59, 60, 61, 62]
former_blind_name: tcd1e70a4a24b4bd8
