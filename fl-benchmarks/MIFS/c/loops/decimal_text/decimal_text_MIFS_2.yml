format_version: '2.0'
input_files: decimal_text_MIFS_2.c
diff_file: decimal_text_MIFS_2.diff
tests_file: decimal_text_MIFS_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIFS
  category: loops
  function: print
  lines: [46, 47, 49]
  omission: true
  base:
    task: loops/decimal_text.yml
    sha256: 3966a5cdadd779a117b621a42da2ad17ef9f979dc62e8db7cc6eeccca2d93484
  license: Apache-2.0
  oracle: assertion
  evidence:
    level: proved
    proved_by: [cbmc, esbmc]
    found_by: search
    confirmed_by: [cbmc, esbmc, replay]
    pinned: false
    strict: false
    tools:
      vfit: 0.1.0
      coccinelle: 1.1.1
      clang: 14.0.6
      gcc: 12.2.0
      cbmc: 6.6.0
      esbmc: 8.4.0
    limits: cgroups+container
    rule: 2
  undefined_behaviour: none
  labels: []
  tells: []
  difficulty:
    failing_share: 0.71
    inputs: 200
  elements:
    prepend: [20, 21]
    prepend_digits: [26, 27, 28]
    pad: [32, 33]
    print: [38, 39, 40, 41, 42, 43, 45, 46, 47, 49]
    parse: [54, 55, 56, 57, 58, 59, 60, 61, 63, 64, 65, 66, 67, 68, 69, 71, 73, 74]
former_blind_name: tf9dc44a1d0c3c0fd
