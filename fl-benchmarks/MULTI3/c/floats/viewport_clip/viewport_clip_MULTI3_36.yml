format_version: '2.0'
input_files: viewport_clip_MULTI3_36.c
diff_file: viewport_clip_MULTI3_36.diff
tests_file: viewport_clip_MULTI3_36.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI3
  category: floats
  function: include
  lines: [35, 54, 62]
  faults:
  - type: MLC
    made_by: coccinelle
    lines: [35]
  - type: WSTR
    made_by: coccinelle
    lines: [54]
  - type: WVAV
    made_by: coccinelle
    lines: [62]
  omission: false
  base:
    task: floats/viewport_clip.yml
    sha256: a14223b9f84e9d4aa33f6627b17163a1f4929fe2bbbf679791c8191e949d41cf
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
  tells: [unusual-constant]
  difficulty:
    failing_share: 0.275
    inputs: 200
  elements:
    include: [29, 30, 32, 33, 35, 36, 38, 39, 41]
    outcode: [46, 47, 48, 49, 50, 52, 53, 54, 55, 57]
    trim: [61, 62, 64, 65, 67, 68, 70, 71]
    clip: [76, 77, 78, 79, 81]
    contains: [86]
former_blind_name: t1a44ba65334ffe3a
