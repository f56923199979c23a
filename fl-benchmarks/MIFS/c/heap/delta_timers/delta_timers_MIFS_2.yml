format_version: '2.0'
input_files: delta_timers_MIFS_2.c
diff_file: delta_timers_MIFS_2.diff
tests_file: delta_timers_MIFS_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIFS
  category: heap
  function: advance
  lines: [63, 66, 68]
  omission: true
  base:
    task: heap/delta_timers.yml
    sha256: 5be55967462bcd47f3722ebb733fc0466f00729c81bdd93e6abc102ce4c4c0e3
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
    failing_share: 0.26
    inputs: 200
  elements:
    arm: [30, 31, 32, 33, 34, 35, 37, 38, 39, 40, 41, 42, 44, 45, 47, 49]
    fire_first: [53, 55, 56, 57, 58]
    advance: [63, 64, 65, 66, 68]
former_blind_name: tb202c646b68884d9
