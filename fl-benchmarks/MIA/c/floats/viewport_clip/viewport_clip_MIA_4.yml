format_version: '2.0'
input_files: viewport_clip_MIA_4.c
diff_file: viewport_clip_MIA_4.diff
tests_file: viewport_clip_MIA_4.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MIA
  category: floats
  function: include
  lines: [33, 34, 36]
  omission: true
  base:
    task: floats/viewport_clip.yml
    sha256: 73b40d12520840a3ec25d33425867a85b39fa548b937c017986362d894497cb5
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
    failing_share: 0.07
    inputs: 200
  elements:
    include: [27, 28, 30, 31, 33, 34, 36, 37]
    outcode: [42, 43, 44, 45, 46, 48, 49, 50, 51, 53]
    trim: [57, 58, 60, 61, 63, 64, 66, 67]
    clip: [72, 73, 74, 75, 77]
    contains: [82]
    main: [86, 87, 88, 89, 90, 91, 92, 93, 94, 96, 98, 99, 100, 101, 102, 107]
former_blind_name: tf4ac26083ba9e016
