format_version: '2.0'
input_files: ring_log_MVAE_9.c
diff_file: ring_log_MVAE_9.diff
tests_file: ring_log_MVAE_9.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVAE
  category: arrays
  function: main
  lines: [94, 95]
  omission: true
  base:
    task: arrays/ring_log.yml
    sha256: 2469997c803700e6c42699939c82f81c702a10ca53a47fce3d36125a8a67b89f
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
    failing_share: 0.835
    inputs: 200
  elements:
    wrap: [30, 31, 33, 34, 36]
    drop_oldest: [40, 41]
    append: [45, 46, 47, 48, 50, 51, 52]
    prepend: [56, 57, 58]
    take: [62, 63, 64, 65, 66, 68]
    retract: [73, 74]
    main: [79, 80, 81, 82, 83, 85, 86, 87, 88, 89, 90, 91, 92, 94, 95, 96, 97, 98, 109]
former_blind_name: t81c32bfeaca51c2d
