format_version: '2.0'
input_files: minifloat_MIFS_2.c
diff_file: minifloat_MIFS_2.diff
tests_file: minifloat_MIFS_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIFS
  category: bitvectors
  function: round_to_even
  lines: [51, 52]
  omission: true
  base:
    task: bitvectors/minifloat.yml
    sha256: e2489db67b94cf0ec5670fbf2bc7a8ff257f619460ba829fd9ca4f4175a5499b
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
    failing_share: 0.355
    inputs: 200
  elements:
    load: [32, 33, 34]
    shift_right: [38, 39, 40, 41]
    normalize: [45, 46]
    round_to_even: [51, 52]
    pack: [57, 58, 59, 61]
    from_integer: [65, 66, 68, 70, 71, 73, 74, 75, 76, 77, 79]
    to_integer: [83, 84, 85, 86, 87, 88, 89, 91, 92, 94]
    main: [98, 99, 100, 101, 102, 103, 104, [106, 107], 114]
former_blind_name: tbb20730f24dcef8c
