format_version: '2.0'
input_files: ring_log_MVIV_1.c
diff_file: ring_log_MVIV_1.diff
tests_file: ring_log_MVIV_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVIV
  category: arrays
  function: append
  lines: [50]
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
    limits: cgroups+container
    rule: 2
  undefined_behaviour: uninitialized
  labels: [no-failing-test]
  difficulty:
    failing_share: 0.0
    inputs: 200
  elements:
    wrap: [30, 31, 33, 34, 36]
    drop_oldest: [40, 41]
    append: [45, 46, 47, 48, 50, 51, 52]
    prepend: [56, 57, 58]
    take: [62, 63, 64, 65, 66, 68]
    retract: [73, 74]
    main: [79, 80, 81, 82, 83, 85, 86, 87, 88, 89, 90, 91, 92, 94, 95, 96, 97, 98, 99, 110]
former_blind_name: t5034b4ee2769f64a
