format_version: '2.0'
input_files: edit_script_MLC_14.c
diff_file: edit_script_MLC_14.diff
tests_file: edit_script_MLC_14.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MLC
  category: loops
  function: trace_back
  lines: [65]
  omission: false
  base:
    task: loops/edit_script.yml
    sha256: ebdfc61a3ec64a6c1a094ddbf99e4405966e0aced9f0627c0bf3282475e5af48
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
    failing_share: 0.02
    inputs: 200
  elements:
    smaller: [21, 22, 24]
    fill_cell: [28, 29, 30, 32, 33, 34, 36, 37]
    fill_table: [41, 42, 43]
    write_letter: [49]
    trace_back: [54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 69, 70, 71]
former_blind_name: t5517ca350f956621
