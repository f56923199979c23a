format_version: '2.0'
input_files: viewport_clip_MIFS_3.c
diff_file: viewport_clip_MIFS_3.diff
tests_file: viewport_clip_MIFS_3.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIFS
  category: floats
  function: include
  lines: [32, 33, 35]
  omission: true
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
  tells: []
  difficulty:
    failing_share: 0.195
    inputs: 200
  elements:
    include: [29, 30, 32, 33, 35, 36, 38]
    outcode: [43, 44, 45, 46, 47, 49, 50, 51, 52, 54]
    trim: [58, 59, 61, 62, 64, 65, 67, 68]
    clip: [73, 74, 75, 76, 78]
    contains: [83]
former_blind_name: t68901bd0a69c770b
