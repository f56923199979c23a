format_version: '2.0'
input_files: sorted_set_MVIV_6.c
diff_file: sorted_set_MVIV_6.diff
tests_file: sorted_set_MVIV_6.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVIV
  category: arrays
  function: main
  lines: [72]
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
    limits: cgroups+container
    rule: 2
  undefined_behaviour: uninitialized
  labels: [no-passing-test]
  difficulty:
    failing_share: 1.0
    inputs: 200
  elements:
    lower_bound: [20, 21, 22, 23, 24, 25, 27, 30]
    holds_at: [34, 35, 36, 38]
    copy_item: [42]
    insert: [46, 47, 48, 50, 51, 53, 54, 56, 57, 58]
    erase: [62, 63, 64, 65, 66]
    main: [72, 73, 77, 78, 81, 82, 86, 87, 89, 92]
former_blind_name: t4c450a8f7c33a4ac
