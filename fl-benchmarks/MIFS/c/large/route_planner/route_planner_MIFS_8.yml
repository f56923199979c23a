format_version: '2.0'
input_files: route_planner_MIFS_8.c
diff_file: route_planner_MIFS_8.diff
tests_file: route_planner_MIFS_8.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIFS
  category: large
  function: relax
  lines: [163]
  omission: true
  base:
    task: large/route_planner.yml
    sha256: 451ded661cc3872c33447e4b5d2384bbc6bc6ccc48f846ffc187d8e1b3be1251
  license: Apache-2.0
  oracle: assertion
  evidence:
    level: tested
    confirmed_by: [gcc, replay]
    tools:
      vfit: 0.1.0
      coccinelle: 1.1.1
      clang: 14.0.6
      gcc: 12.2.0
  undefined_behaviour: none
  labels: []
  tells: ['clang:deadcode.DeadStores', 'clang:unused-variable', unused-name]
  difficulty:
    failing_share: 0.215
    inputs: 200
  elements:
    hswap: [31, 32, 33, 34, 35]
    before: [39, 40]
    up: [44, 45, 46]
    down: [51, 52, 53, 54, 54, 55, 55, 56, 57]
    push: [62, 63, 64, 65, 67]
    pop: [71, 72, 73, 74, 75, 76]
    dsu_reset: [80, 81, 82, 84]
    find: [88, 89, 89, 90, 91, 92, 93, 95]
    unite: [99, 100, 101, 101, 102, 103, 104, 105, 107, 108, 109, 110]
    refresh: [114, 114, 115, 116, 117, 117, 118]
    connected: [122, 123, 124]
    comp_size: [128, 129, 130]
    init: [134, 135, 135, 136]
    get_arc: [140, 141, 141, 142]
    link_arc: [146, 147, 148]
    unlink_arc: [152, 153, 154, 155, 157, 158, 158, 159]
    relax: [163]
    settle: [167, 168, 169, 170, 170]
    dijkstra: [175, 175, 176, 177, 178, 180, 181, 182, 183]
    in_tree: [187]
    set_road: [191, 192, 192, 193, 194, 195, 195, 196, 197, 198, 199, 200, 201, 201, 203, 204, 205, 206,
      206, 207, 208, 209, 210, 212]
    drop: [216, 216, 217, 218, 219, 220, 221, 222]
    del_road: [226, 227, 227, 228, 229, 230]
    isolate: [234, 235, 236, 237, 239]
    reverse: [243, 244, 245, 246]
    leg: [251, 252, 253, 253, 254, 255]
    route: [259, 260, 260, 261, 262, 263, 264, 265, 267, 268]
    delivery_cost: [272, 273, 273, 274, 275, 276, 276, 277]
    nearest: [281, 282, 282, 283, 284, 285, 285, 286, 286, 288]
    dfs: [292, 293, 294, 295, 296, 297, 297, 298, 299, 300, 300, 301, 301, 302, 303]
    critical: [309, 310, 310, 311, 311, 312, 312, 313, 314, 315]
    count_comps: [319, 320]
former_blind_name: t9ec274864c394522
