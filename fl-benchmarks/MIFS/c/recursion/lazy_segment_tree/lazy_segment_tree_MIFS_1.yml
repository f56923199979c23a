format_version: '2.0'
input_files: lazy_segment_tree_MIFS_1.c
diff_file: lazy_segment_tree_MIFS_1.diff
tests_file: lazy_segment_tree_MIFS_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIFS
  category: recursion
  function: toggle
  lines: [35]
  omission: true
  base:
    task: recursion/lazy_segment_tree.yml
    sha256: ae19f6d214c6dacba9e4f9b2ca84a1df6b627addddded76cba11cbb1395aabc1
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
    failing_share: 0.615
    inputs: 200
  elements:
    flip: [22, 23]
    push_down: [27, 28, 29, 30]
    toggle: [35, 36, 38, 39, 40, 41, 42]
    count_below: [47, 48, 49, 50, 51, 52, 53, 54, 56]
    main: [60, 61, 63, 64, 65, 66, 67, 68, 69, 71, 72, 75, 76, 77, 78, 80, 83]
former_blind_name: tf792b7f293cc702a
