format_version: '2.0'
input_files: decimal_text_MVIV_4.c
diff_file: decimal_text_MVIV_4.diff
tests_file: decimal_text_MVIV_4.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVIV
  category: loops
  function: parse
  lines: [57]
  omission: true
  base:
    task: loops/decimal_text.yml
    sha256: 5b7db237092b11c0abfead54482cb133fe154eaf53d84ff4d4439db8c96d2ee5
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
    failing_share: 0.775
    inputs: 200
  elements:
    prepend: [18, 19]
    prepend_digits: [24, 25, 26]
    pad: [30, 31]
    print: [36, 37, 38, 39, 40, 41, 43, 44, 45, 47, 48, 50]
    parse: [55, 56, 57, 58, 59, 60, 61, 62, 64, 65, 66, 67, 68, 69, 70, 72, 74, 75]
    main: [79, 80, 81, 82, 83, 85, [86, 87], 91]
former_blind_name: t2ca929a316857e3c
