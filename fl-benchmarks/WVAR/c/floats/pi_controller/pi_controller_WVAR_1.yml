format_version: '2.0'
input_files: pi_controller_WVAR_1.c
diff_file: pi_controller_WVAR_1.diff
tests_file: pi_controller_WVAR_1.tests.json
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
  function: reset
  lines: [32]
  omission: false
  base:
    task: floats/pi_controller.yml
    sha256: 0da788c10f974726be4406a9a8cbcccd5987b06497c751cda2bb0af8f9fe42f5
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
    failing_share: 0.19
    inputs: 200
  elements:
    reset: [32, 33, 34]
    drive: [38, 39, 40, 41, 42, 43, 44, 46]
    integrate: [50, 51, 53, 54, 56]
    update: [60, 61, 63, 64]
former_blind_name: tb9181e0f33ff970e
