format_version: '2.0'
input_files: sample_summary_WVAV_5.c
diff_file: sample_summary_WVAV_5.diff
tests_file: sample_summary_WVAV_5.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: WVAV
  category: floats
  function: main
  lines: [78]
  omission: false
  base:
    task: floats/sample_summary.yml
    sha256: a7112b76d2d500c126839690590d58771746fb28b8ae7a7179d02831fe5dc42a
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
    failing_share: 0.23
    inputs: 200
  elements:
    shift_up: [26]
    insert: [30, 31, 32, 33, 34, 37, 38]
    record: [42, 43, 45]
    median: [50, 51, 52, 54]
    summarize: [58, 59, 61, 62, 63, 64]
    main: [68, 69, 70, 71, 72, 73, 76, 78, 79, 80, 81, 84, 85, 86, [87, 88], 92]
former_blind_name: tb9979eff7787f306
