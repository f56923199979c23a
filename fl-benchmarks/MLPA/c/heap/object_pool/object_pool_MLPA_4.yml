format_version: '2.0'
input_files: object_pool_MLPA_4.c
diff_file: object_pool_MLPA_4.diff
tests_file: object_pool_MLPA_4.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MLPA
  category: heap
  function: give_back
  lines: [63, 65, 67]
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
    failing_share: 0.115
    inputs: 200
  elements:
    scrub: [36, 37]
    borrow: [41, 42, 43, 44, 46, 47, 48, 51, 52, 53]
    discard: [57, 58]
    give_back: [62, 63, 64, 65, 67, 68]
    start_job: [72, 74]
    end_job: [79, 80]
    main: [84, 85, 86, 87, 89, 90, 91, 92, 93, 94, 95, 98, 99, 106]
former_blind_name: t39c8bee7ff508739
