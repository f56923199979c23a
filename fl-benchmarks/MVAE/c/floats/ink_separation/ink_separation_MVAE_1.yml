format_version: '2.0'
input_files: ink_separation_MVAE_1.c
diff_file: ink_separation_MVAE_1.diff
tests_file: ink_separation_MVAE_1.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MVAE
  category: floats
  function: lay_ink
  lines: [37]
  omission: true
  base:
    task: floats/ink_separation.yml
    sha256: 826134bf2ee2459c75bb3ecaa686caa51c5f792c0dc54658a870f3aceebae191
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
  tells: ['clang:unused-parameter', unused-name]
  difficulty:
    failing_share: 0.945
    inputs: 200
  elements:
    into_gamut: [25, 26, 28, 29, 30, 31, 33]
    lay_ink: [37, 38]
    grey_component: [43, 44, 45, 47, 48, 50]
    separate: [55, 56, 57, 58, 59, 60, 62, 63, 64, 66, 67, 68, 69]
former_blind_name: t86c625dce926b137
