format_version: '2.0'
input_files: kmp_search_WSTR_2.c
diff_file: kmp_search_WSTR_2.diff
tests_file: kmp_search_WSTR_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WSTR
  category: loops
  function: advance
  lines: [30]
  omission: false
  base:
    task: loops/kmp_search.yml
    sha256: c6d9a2a46d79886bd9f59c0e22269d00a29a85f8d95389afdbd82ba50f36659f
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
    failing_share: 0.405
    inputs: 200
  elements:
    advance: [25, 26, 27, 30, 31, 33]
    find_borders: [37, 38, 39, 40]
    report: [45, 46, 48, 49]
    search: [53, 54, 55, 56, 57, 58, 59, 60, 62]
former_blind_name: t63944590e2541493
