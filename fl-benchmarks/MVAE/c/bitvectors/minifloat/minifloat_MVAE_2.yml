format_version: '2.0'
input_files: minifloat_MVAE_2.c
diff_file: minifloat_MVAE_2.diff
tests_file: minifloat_MVAE_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVAE
  category: bitvectors
  function: load
  lines: [32, 33]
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
    failing_share: 0.845
    inputs: 200
  elements:
    load: [32, 33]
    shift_right: [37, 38, 39, 40]
    normalize: [44, 45]
    round_to_even: [50, 51, 53, 54, 55, 56]
    pack: [62, 63, 64, 66]
    from_integer: [70, 71, 73, 75, 76, 78, 79, 80, 81, 82, 84]
    to_integer: [88, 89, 90, 91, 92, 93, 94, 96, 97, 99]
    main: [103, 104, 105, 106, 107, 108, 109, [111, 112], 119]
former_blind_name: ta97c5fd2b1de8319
