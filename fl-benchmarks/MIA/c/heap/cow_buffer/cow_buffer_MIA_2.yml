format_version: '2.0'
input_files: cow_buffer_MIA_2.c
diff_file: cow_buffer_MIA_2.diff
tests_file: cow_buffer_MIA_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIA
  category: heap
  function: release
  lines: [43, 44]
  omission: true
  base:
    task: heap/cow_buffer.yml
    sha256: a36f267b48b8d2d1bb082a8ef0393494e0da0b87f31a368efc6057475e374626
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
    failing_share: 0.21
    inputs: 200
  elements:
    create: [29, 30, 31, 32, 33, 34]
    release: [38, 39, 40, 42, 43, 44, 45]
    share: [49, 50, 51, 53, 54]
    get: [58, 59, 60, 62]
    put: [66, 67, 68, 69, 72]
    main: [82, 84, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 96, 97, 98, 105]
former_blind_name: t8fa59914494ca127
