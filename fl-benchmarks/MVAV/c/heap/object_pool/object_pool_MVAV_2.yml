format_version: '2.0'
input_files: object_pool_MVAV_2.c
diff_file: object_pool_MVAV_2.diff
tests_file: object_pool_MVAV_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVAV
  category: heap
  function: scrub
  lines: [36]
  omission: true
  base:
    task: heap/object_pool.yml
    sha256: d181d325ca24eb5a2ea6d036330ebc87b5b64977691493761ead1009ce366bcd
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
  labels: []
  difficulty:
    failing_share: 0.92
    inputs: 200
  elements:
    scrub: [36]
    borrow: [40, 41, 42, 43, 45, 46, 47, 50, 51, 52]
    discard: [56, 57]
    give_back: [61, 62, 63, 64, 66, 67, 68, 69]
    start_job: [73, 75]
    end_job: [80, 81]
    main: [85, 86, 87, 88, 90, 91, 92, 93, 94, 95, 96, 99, 100, 107]
former_blind_name: tdf5664fba7b67596
