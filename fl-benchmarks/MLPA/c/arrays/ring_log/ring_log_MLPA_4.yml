format_version: '2.0'
input_files: ring_log_MLPA_4.c
diff_file: ring_log_MLPA_4.diff
tests_file: ring_log_MLPA_4.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MLPA
  category: arrays
  function: prepend
  lines: [58]
  omission: true
  base:
    task: arrays/ring_log.yml
    sha256: a3e3c110de9d1a9fc90d0b1b265c44ccb3358eadd91d1a7e0d31a1b7c1168836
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
    failing_share: 0.3
    inputs: 200
  elements:
    wrap: [32, 33, 35, 36, 38]
    drop_oldest: [42, 43]
    append: [47, 48, 49, 50, 52, 53, 54]
    prepend: [58]
    take: [62, 63, 64, 65, 66, 68]
    retract: [73, 74]
former_blind_name: t47a4dd710d47c612
