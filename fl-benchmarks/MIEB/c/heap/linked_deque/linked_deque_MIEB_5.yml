format_version: '2.0'
input_files: linked_deque_MIEB_5.c
diff_file: linked_deque_MIEB_5.diff
tests_file: linked_deque_MIEB_5.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIEB
  category: heap
  function: push
  lines: [64]
  omission: true
  base:
    task: heap/linked_deque.yml
    sha256: 079f945897574c817ba05f86d60a3de7b1d846299f62ac3eaa4ad953fc3387de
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
  tells: ['clang:unused-parameter']
  difficulty:
    failing_share: 0.355
    inputs: 200
  elements:
    link_between: [32, 33, 34, 35, 36, 37, 39, 41, 42, 44, 46]
    detach: [50, 51, 53, 55, 56, 58, 60]
    push: [64]
    pop: [68, 69, 70, 72, 73, 74, 75]
former_blind_name: t53c58f0684b11bf3
