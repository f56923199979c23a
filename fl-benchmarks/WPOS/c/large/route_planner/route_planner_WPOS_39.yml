format_version: '2.0'
input_files: route_planner_WPOS_39.c
diff_file: route_planner_WPOS_39.diff
tests_file: route_planner_WPOS_39.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WPOS
  category: large
  function: set_road
  lines: [202, 203]
  omission: false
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
  tells: []
  difficulty:
    failing_share: 0.495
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
    relax: [163, 164, 165, 166, 167]
    settle: [172, 173, 174, 175, 175]
    dijkstra: [180, 180, 181, 182, 183, 185, 186, 187, 188]
    in_tree: [192]
    set_road: [196, 197, 197, 198, 199, 200, 200, 201, 202, 203, 204, 205, 206, 206, 208, 209, 210, 211,
      211, 212, 213, 214, 215, 217]
    drop: [221, 221, 222, 223, 224, 225, 226, 227]
    del_road: [231, 232, 232, 233, 234, 235]
    isolate: [239, 240, 241, 242, 244]
    reverse: [248, 249, 250, 251]
    leg: [256, 257, 258, 258, 259, 260]
    route: [264, 265, 265, 266, 267, 268, 269, 270, 272, 273]
    delivery_cost: [277, 278, 278, 279, 280, 281, 281, 282]
    nearest: [286, 287, 287, 288, 289, 290, 290, 291, 291, 293]
    dfs: [297, 298, 299, 300, 301, 302, 302, 303, 304, 305, 305, 306, 306, 307, 308]
    critical: [314, 315, 315, 316, 316, 317, 317, 318, 319, 320]
    count_comps: [324, 325]
former_blind_name: tc2cabae9b738a743
