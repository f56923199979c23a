format_version: '2.0'
input_files: viewport_clip_MVIV_6.c
diff_file: viewport_clip_MVIV_6.diff
tests_file: viewport_clip_MVIV_6.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 2
  type: MVIV
  category: floats
  function: main
  lines: [102]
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
    limits: cgroups+container
    rule: 2
  undefined_behaviour: uninitialized
  labels: []
  difficulty:
    failing_share: 0.26
    inputs: 200
  elements:
    include: [27, 28, 30, 31, 33, 34, 36, 37, 39]
    outcode: [44, 45, 46, 47, 48, 50, 51, 52, 53, 55]
    trim: [59, 60, 62, 63, 65, 66, 68, 69]
    clip: [74, 75, 76, 77, 79]
    contains: [84]
    main: [88, 89, 90, 91, 92, 93, 94, 95, 96, 98, 100, 101, 102, 103, 104, 109]
former_blind_name: tee2b124d0c7af359
