format_version: '2.0'
input_files: ink_separation_WVAR_13.c
diff_file: ink_separation_WVAR_13.diff
tests_file: ink_separation_WVAR_13.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WVAR
  category: floats
  function: grey_component
  lines: [48]
  omission: false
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
  tells: []
  difficulty:
    failing_share: 0.135
    inputs: 200
  elements:
    into_gamut: [25, 26, 28, 29, 30, 31, 33]
    lay_ink: [37, 38, 39]
    grey_component: [44, 45, 46, 48, 49, 51]
    separate: [56, 57, 58, 59, 60, 61, 63, 64, 65, 67, 68, 69, 70]
former_blind_name: te3752e6b1f9b09a9
