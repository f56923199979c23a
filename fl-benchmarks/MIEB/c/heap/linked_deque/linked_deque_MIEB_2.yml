format_version: '2.0'
input_files: linked_deque_MIEB_2.c
diff_file: linked_deque_MIEB_2.diff
tests_file: linked_deque_MIEB_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIEB
  category: heap
  function: link_between
  lines: [34, 35, 37, 39]
  omission: true
  base:
    task: heap/linked_deque.yml
    sha256: 9112f1afaa0e289125883504900b47a0cf4164f5ce01f9c1e8479c69befd18e1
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
    failing_share: 0.375
    inputs: 200
  elements:
    link_between: [30, 31, 32, 33, 34, 35, 37, 39, 40]
    detach: [44, 45, 47, 49, 50, 52, 54]
    pop: [58, 59, 60, 62, 63, 64, 65]
    check_contents: [69, 70, 72, 75, 76]
    main: [82, 83, 84, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 96, 97, 98, 99, 101, 103, 109, 110]
former_blind_name: tbc4b08d10b9dff5d
