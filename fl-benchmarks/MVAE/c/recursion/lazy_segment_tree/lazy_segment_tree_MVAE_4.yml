format_version: '2.0'
input_files: lazy_segment_tree_MVAE_4.c
diff_file: lazy_segment_tree_MVAE_4.diff
tests_file: lazy_segment_tree_MVAE_4.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVAE
  category: recursion
  function: count_below
  lines: [55, 56]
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
    failing_share: 0.49
    inputs: 200
  elements:
    flip: [22, 23]
    push_down: [27, 28, 29, 30]
    toggle: [35, 36, 38, 39, 41, 42, 43, 44, 45]
    count_below: [50, 51, 52, 53, 54, 55, 56, 58]
    main: [62, 63, 65, 66, 67, 68, 69, 70, 71, 73, 74, 77, 78, 79, 80, 82, 85]
former_blind_name: t5d3c833e4354acca
