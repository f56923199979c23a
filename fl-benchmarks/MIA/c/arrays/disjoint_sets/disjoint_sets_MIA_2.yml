format_version: '2.0'
input_files: disjoint_sets_MIA_2.c
diff_file: disjoint_sets_MIA_2.diff
tests_file: disjoint_sets_MIA_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIA
  category: arrays
  function: join_in_model
  lines: [58, 59]
  omission: true
  base:
    task: arrays/disjoint_sets.yml
    sha256: ce3b05d68b9ddaf10f18a7de4d11c9c90cfcc68ad777b66b4c16fa39258dc484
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
    failing_share: 0.7
    inputs: 200
  elements:
    find_root: [23, 24, 25, 26, 28]
    attach: [32, 33, 34]
    add_edge: [38, 39, 40, 41, 42, 44, 45, 47, 49]
    count_bits: [53]
    join_in_model: [57, 58, 59]
    main: [64, 65, 66, 67, 68, 69, 70, 71, 72, 76, 77, 78, 84]
former_blind_name: t9f8a50ddfac76ce7
