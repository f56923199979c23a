format_version: '2.0'
input_files: route_planner_MULTI2_40.c
diff_file: route_planner_MULTI2_40.diff
tests_file: route_planner_MULTI2_40.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI2
  category: large
  function: hswap
  lines: [31, 32, 241]
  faults:
  - type: MLPA
    made_by: coccinelle
    lines: [31, 32]
  - type: WRET
    made_by: coccinelle
    lines: [241]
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
  tells: ['clang:deadcode.DeadStores', 'clang:unused-variable']
  difficulty:
    failing_share: 0.47
    inputs: 200
  elements:
    hswap: [31, 32]
    before: [36, 37]
    up: [41, 42, 43]
    down: [48, 49, 50, 51, 51, 52, 52, 53, 54]
    push: [59, 60, 61, 62, 64]
    pop: [68, 69, 70, 71, 72, 73]
    dsu_reset: [77, 78, 79, 81]
    find: [85, 86, 86, 87, 88, 89, 90, 92]
    unite: [96, 97, 98, 98, 99, 100, 101, 102, 104, 105, 106, 107]
    refresh: [111, 111, 112, 113, 114, 114, 115]
    connected: [119, 120, 121]
    comp_size: [125, 126, 127]
    init: [131, 132, 132, 133]
    get_arc: [137, 138, 138, 139]
    link_arc: [143, 144, 145]
    unlink_arc: [149, 150, 151, 152, 154, 155, 155, 156]
    relax: [160, 161, 162, 163, 164]
    settle: [169, 170, 171, 172, 172]
    dijkstra: [177, 177, 178, 179, 180, 182, 183, 184, 185]
    in_tree: [189]
    set_road: [193, 194, 194, 195, 196, 197, 197, 198, 199, 200, 201, 202, 203, 203, 205, 206, 207, 208,
      208, 209, 210, 211, 212, 214]
    drop: [218, 218, 219, 220, 221, 222, 223, 224]
    del_road: [228, 229, 229, 230, 231, 232]
    isolate: [236, 237, 238, 239, 241]
    reverse: [245, 246, 247, 248]
    leg: [253, 254, 255, 255, 256, 257]
    route: [261, 262, 262, 263, 264, 265, 266, 267, 269, 270]
    delivery_cost: [274, 275, 275, 276, 277, 278, 278, 279]
    nearest: [283, 284, 284, 285, 286, 287, 287, 288, 288, 290]
    dfs: [294, 295, 296, 297, 298, 299, 299, 300, 301, 302, 302, 303, 303, 304, 305]
    critical: [311, 312, 312, 313, 313, 314, 314, 315, 316, 317]
    count_comps: [321, 322]
former_blind_name: t0c793b4dca3e4efa
