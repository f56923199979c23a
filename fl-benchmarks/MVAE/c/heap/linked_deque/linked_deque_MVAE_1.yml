format_version: '2.0'
input_files: linked_deque_MVAE_1.c
diff_file: linked_deque_MVAE_1.diff
tests_file: linked_deque_MVAE_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MVAE
  category: heap
  function: link_between
  lines: [32, 33]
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
      cbmc: 6.6.0
      esbmc: 8.4.0
    limits: cgroups+container
    rule: 2
  undefined_behaviour: uninitialized
  labels: []
  tells: ['clang:unused-parameter']
  difficulty:
    failing_share: 0.88
    inputs: 200
  elements:
    link_between: [32, 33, 34, 35, 36, 38, 40, 41, 43, 45]
    detach: [49, 50, 52, 54, 55, 57, 59]
    push: [63, 64, 66]
    pop: [71, 72, 73, 75, 76, 77, 78]
former_blind_name: ta8a4b2df34ded6e3
