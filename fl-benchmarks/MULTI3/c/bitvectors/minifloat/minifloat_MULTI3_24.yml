format_version: '2.0'
input_files: minifloat_MULTI3_24.c
diff_file: minifloat_MULTI3_24.diff
tests_file: minifloat_MULTI3_24.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MULTI3
  category: bitvectors
  function: round_to_even
  lines: [57, 58, 80, 81, 93]
  faults:
  - type: MIA
    made_by: coccinelle
    lines: [57, 58]
  - type: MIFS
    made_by: coccinelle
    lines: [80, 81]
  - type: WCON
    made_by: coccinelle
    lines: [93]
  omission: false
  base:
    task: bitvectors/minifloat.yml
    sha256: 0fe8c9c99ad01d904e156bb93c81afff00e9fab452afd485d7634a47982a4e5a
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
  tells: [unused-name]
  difficulty:
    failing_share: 0.585
    inputs: 200
  elements:
    load: [34, 35, 36]
    shift_right: [40, 41, 42, 43]
    normalize: [47, 48]
    round_to_even: [53, 54, 56, 57, 58]
    pack: [63, 64, 65, 67]
    from_integer: [71, 72, 74, 76, 77, 79, 80, 81]
    to_integer: [85, 86, 87, 88, 89, 90, 91, 93, 94, 96]
former_blind_name: t2a022daa02bf78de
