format_version: '2.0'
input_files: kmp_search_MIFS_2.c
diff_file: kmp_search_MIFS_2.diff
tests_file: kmp_search_MIFS_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIFS
  category: loops
  function: report
  lines: [43]
  omission: true
  base:
    task: loops/kmp_search.yml
    sha256: 7a94bd381cc19e4af6cf107014503dc96d7e720bd2255e690dbb91e8b514f676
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
    failing_share: 0.415
    inputs: 200
  elements:
    advance: [23, 24, 25, 28, 29, 31]
    find_borders: [35, 36, 37, 38]
    report: [43, 44]
    search: [48, 49, 50, 51, 52, 53, 54, 55, 57]
    occurs_at: [64, 65, 66, 68]
    main: [72, 73, 74, 75, 76, 78, 79, 81, 83, 84, 85, 86, 89, 90, 91, 95]
former_blind_name: t33867300438f4bdb
