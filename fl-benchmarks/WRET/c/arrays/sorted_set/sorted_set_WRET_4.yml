format_version: '2.0'
input_files: sorted_set_WRET_4.c
diff_file: sorted_set_WRET_4.diff
tests_file: sorted_set_WRET_4.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WRET
  category: arrays
  function: lower_bound
  lines: [32]
  omission: false
  base:
    task: arrays/sorted_set.yml
    sha256: 2abe9c54fddd9744bcc104160c8054c60396e4886732824f9acfdac2f71492da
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
    failing_share: 0.335
    inputs: 200
  elements:
    lower_bound: [22, 23, 24, 25, 26, 27, 29, 32]
    holds_at: [36, 37, 38, 40]
    copy_item: [44]
    insert: [48, 49, 50, 52, 53, 55, 56, 58, 59, 60]
    erase: [64, 65, 66, 67, 68]
former_blind_name: t557bc311aaf72a51
