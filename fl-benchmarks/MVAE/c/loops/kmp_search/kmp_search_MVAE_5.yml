format_version: '2.0'
input_files: kmp_search_MVAE_5.c
diff_file: kmp_search_MVAE_5.diff
tests_file: kmp_search_MVAE_5.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVAE
  category: loops
  function: main
  lines: [89, 92]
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
    report: [43, 44, 46, 47]
    search: [51, 52, 53, 54, 55, 56, 57, 58, 60]
    occurs_at: [67, 68, 69, 71]
    main: [75, 76, 77, 78, 79, 81, 82, 84, 86, 87, 88, 89, 92, 93, 97]
former_blind_name: t5a2fefafc1ae7621
