format_version: '2.0'
input_files: sorted_set_MIEB_1.c
diff_file: sorted_set_MIEB_1.diff
tests_file: sorted_set_MIEB_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIEB
  category: arrays
  function: lower_bound
  lines: [23, 24]
  omission: true
  base:
    task: arrays/sorted_set.yml
    sha256: 7bd74514fac4f815841219795cbf87c3bc3ad6d8070da7da4f7af7552857e29a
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
    failing_share: 0.58
    inputs: 200
  elements:
    lower_bound: [20, 21, 22, 23, 24, 26]
    holds_at: [30, 31, 32, 34]
    copy_item: [38]
    insert: [42, 43, 44, 46, 47, 49, 50, 52, 53, 54]
    erase: [58, 59, 60, 61, 62]
    main: [68, 69, 73, 74, 77, 78, 82, 83, 85, 88]
former_blind_name: t15fa635a5be2fc5c
