format_version: '2.0'
input_files: route_planner_MVAV_2.c
diff_file: route_planner_MVAV_2.diff
tests_file: route_planner_MVAV_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MVAV
  category: large
  function: dsu_reset
  lines: [80, 81]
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
  tells: []
  difficulty:
    failing_share: 0.29
    inputs: 200
  elements:
    hswap: [31, 32, 33, 34, 35]
    before: [39, 40]
    up: [44, 45, 46]
    down: [51, 52, 53, 54, 54, 55, 55, 56, 57]
    push: [62, 63, 64, 65, 67]
    pop: [71, 72, 73, 74, 75, 76]
    dsu_reset: [80, 81, 83]
    find: [87, 88, 88, 89, 90, 91, 92, 94]
    unite: [98, 99, 100, 100, 101, 102, 103, 104, 106, 107, 108, 109]
    refresh: [113, 113, 114, 115, 116, 116, 117]
    connected: [121, 122, 123]
    comp_size: [127, 128, 129]
    init: [133, 134, 134, 135]
    get_arc: [139, 140, 140, 141]
    link_arc: [145, 146, 147]
    unlink_arc: [151, 152, 153, 154, 156, 157, 157, 158]
    relax: [162, 163, 164, 165, 166]
    settle: [171, 172, 173, 174, 174]
    dijkstra: [179, 179, 180, 181, 182, 184, 185, 186, 187]
    in_tree: [191]
    set_road: [195, 196, 196, 197, 198, 199, 199, 200, 201, 202, 203, 204, 205, 205, 207, 208, 209, 210,
      210, 211, 212, 213, 214, 216]
    drop: [220, 220, 221, 222, 223, 224, 225, 226]
    del_road: [230, 231, 231, 232, 233, 234]
    isolate: [238, 239, 240, 241, 243]
    reverse: [247, 248, 249, 250]
    leg: [255, 256, 257, 257, 258, 259]
    route: [263, 264, 264, 265, 266, 267, 268, 269, 271, 272]
    delivery_cost: [276, 277, 277, 278, 279, 280, 280, 281]
    nearest: [285, 286, 286, 287, 288, 289, 289, 290, 290, 292]
    dfs: [296, 297, 298, 299, 300, 301, 301, 302, 303, 304, 304, 305, 305, 306, 307]
    critical: [313, 314, 314, 315, 315, 316, 316, 317, 318, 319]
    count_comps: [323, 324]
former_blind_name: t897f230a87aa9aac
