format_version: '2.0'
input_files: lazy_segment_tree_MIA_2.c
diff_file: lazy_segment_tree_MIA_2.diff
tests_file: lazy_segment_tree_MIA_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIA
  category: recursion
  function: toggle
  lines: [37]
  omission: true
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
  tells: ['clang:unreachable-code']
  difficulty:
    failing_share: 0.83
    inputs: 200
  elements:
    flip: [24, 25]
    push_down: [29, 30, 31, 32]
    toggle: [37, 38, 39, 41, 42, 43, 44, 45]
    count_below: [50, 51, 52, 53, 54, 55, 56, 57, 59]
former_blind_name: td811f7c0d6b03ff4
