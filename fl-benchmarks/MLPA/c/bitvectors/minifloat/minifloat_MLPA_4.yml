format_version: '2.0'
input_files: minifloat_MLPA_4.c
diff_file: minifloat_MLPA_4.diff
tests_file: minifloat_MLPA_4.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MLPA
  category: bitvectors
  function: shift_right
  lines: [38]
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
    failing_share: 0.525
    inputs: 200
  elements:
    load: [32, 33, 34]
    shift_right: [38]
    normalize: [42, 43]
    round_to_even: [48, 49, 51, 52, 53, 54]
    pack: [60, 61, 62, 64]
    from_integer: [68, 69, 71, 73, 74, 76, 77, 78, 79, 80, 82]
    to_integer: [86, 87, 88, 89, 90, 91, 92, 94, 95, 97]
    main: [101, 102, 103, 104, 105, 106, 107, [109, 110], 117]
former_blind_name: td4daa8169dd03ed2
