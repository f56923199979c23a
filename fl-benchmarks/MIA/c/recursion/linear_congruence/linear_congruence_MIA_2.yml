format_version: '2.0'
input_files: linear_congruence_MIA_2.c
diff_file: linear_congruence_MIA_2.diff
tests_file: linear_congruence_MIA_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIA
  category: recursion
  function: reduce
  lines: [44, 45]
  omission: true
  base:
    task: recursion/linear_congruence.yml
    sha256: 3766474343dbedfda14b54d9c8980595568e481d7aadc94f67bf31349e74a21a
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
    failing_share: 0.59
    inputs: 200
  elements:
    extended_gcd: [30, 31, 32, 33, 34, 36, 37, 38, 39]
    reduce: [44, 45, 46]
    solve: [50, 51, 53, 54, 55, 56, 58, 59]
former_blind_name: tadc68d132c3cea56
