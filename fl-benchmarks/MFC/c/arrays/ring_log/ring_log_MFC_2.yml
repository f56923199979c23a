format_version: '2.0'
input_files: ring_log_MFC_2.c
diff_file: ring_log_MFC_2.diff
tests_file: ring_log_MFC_2.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MFC
  category: arrays
  function: take
  lines: [66, 67]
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
  tells: []
  difficulty:
    failing_share: 0.48
    inputs: 200
  elements:
    wrap: [32, 33, 35, 36, 38]
    drop_oldest: [42, 43]
    append: [47, 48, 49, 50, 52, 53, 54]
    prepend: [58, 59, 60]
    take: [64, 65, 66, 67, 69]
    retract: [74, 75]
former_blind_name: t867f4b9f66b7df5e
