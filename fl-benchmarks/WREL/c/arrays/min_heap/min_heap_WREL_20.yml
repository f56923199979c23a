format_version: '2.0'
input_files: min_heap_WREL_20.c
diff_file: min_heap_WREL_20.diff
tests_file: min_heap_WREL_20.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WREL
  category: arrays
  function: sift_down
  lines: [45]
  omission: false
  base:
    task: arrays/min_heap.yml
    sha256: f653d9ba544ed6c623aca14fed7945df46bbfb1710a36be3e3b8d6ea882ef9d6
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
    failing_share: 0.39
    inputs: 200
  elements:
    exchange: [20, 21, 22]
    parent_of: [26]
    sift_up: [30, 31, 32, 33]
    sift_down: [38, 39, 40, 41, 42, 43, 45, 46, 48, 49, 51, 52]
    heapify: [58, 59]
    change_key: [64, 65, 66, 67, 69]
    extract_min: [74, 75, 76, 77, 78]
former_blind_name: t4ea2c644f829b2da
