format_version: '2.0'
input_files: minifloat_MVIV_3.c
diff_file: minifloat_MVIV_3.diff
tests_file: minifloat_MVIV_3.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVIV
  category: bitvectors
  function: to_integer
  lines: [90]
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
    limits: cgroups+container
    rule: 2
  undefined_behaviour: uninitialized
  labels: []
  difficulty:
    failing_share: 0.915
    inputs: 200
  elements:
    load: [32, 33, 34]
    shift_right: [38, 39, 40, 41]
    normalize: [45, 46]
    round_to_even: [51, 52, 54, 55, 56, 57]
    pack: [63, 64, 65, 67]
    from_integer: [71, 72, 74, 76, 77, 79, 80, 81, 82, 83, 85]
    to_integer: [89, 90, 91, 92, 93, 94, 95, 97, 98, 100]
    main: [104, 105, 106, 107, 108, 109, 110, [112, 113], 120]
former_blind_name: t5ebd30185992f661
