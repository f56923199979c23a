format_version: '2.0'
input_files: ink_separation_MVIV_1.c
diff_file: ink_separation_MVIV_1.diff
tests_file: ink_separation_MVIV_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVIV
  category: floats
  function: grey_component
  lines: [42]
  omission: true
  base:
    task: floats/ink_separation.yml
    sha256: d08022569f4fc804d45d78a8f289f91d5a87937f9136588d405947fc02b607c8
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
    failing_share: 0.755
    inputs: 200
  elements:
    into_gamut: [23, 24, 26, 27, 28, 29, 31]
    lay_ink: [35, 36, 37]
    grey_component: [42, 43, 44, 46, 47, 49]
    separate: [54, 55, 56, 57, 58, 59, 61, 62, 63, 65, 66, 67, 68]
    main: [72, 73, 74, 75, 77, 78, 79, 80, 81, 88]
former_blind_name: tc79ee6f4e22fa78f
