format_version: '2.0'
input_files: linear_congruence_MLPA_3.c
diff_file: linear_congruence_MLPA_3.diff
tests_file: linear_congruence_MLPA_3.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MLPA
  category: recursion
  function: extended_gcd
  lines: [31, 32]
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
  labels: [no-passing-test]
  tells: []
  difficulty:
    failing_share: 1.0
    inputs: 200
  elements:
    extended_gcd: [30, 31, 32, 34, 35, 36, 37]
    reduce: [42, 43, 44, 46]
    solve: [50, 51, 53, 54, 55, 56, 58, 59]
former_blind_name: t8d98e9aeafb84366
