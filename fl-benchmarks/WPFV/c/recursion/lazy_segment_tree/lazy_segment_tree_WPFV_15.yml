format_version: '2.0'
input_files: lazy_segment_tree_WPFV_15.c
diff_file: lazy_segment_tree_WPFV_15.diff
tests_file: lazy_segment_tree_WPFV_15.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WPFV
  category: recursion
  function: toggle
  lines: [44]
  omission: false
  base:
    task: recursion/lazy_segment_tree.yml
    sha256: f606c2e9b758c8016a1433bc86f32089003243990fb36ac6f7bbb3033f807d83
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
    failing_share: 0.03
    inputs: 200
  elements:
    flip: [24, 25]
    push_down: [29, 30, 31, 32]
    toggle: [37, 38, 40, 41, 43, 44, 45, 46, 47]
    count_below: [52, 53, 54, 55, 56, 57, 58, 59, 61]
former_blind_name: t5b34d3f4c24ea8ef
