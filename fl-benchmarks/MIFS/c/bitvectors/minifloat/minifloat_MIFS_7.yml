format_version: '2.0'
input_files: minifloat_MIFS_7.c
diff_file: minifloat_MIFS_7.diff
tests_file: minifloat_MIFS_7.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: MIFS
  category: bitvectors
  function: to_integer
  lines: [93, 94, 95, 97, 99]
  omission: true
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
  tells: []
  difficulty:
    failing_share: 0.37
    inputs: 200
  elements:
    load: [34, 35, 36]
    shift_right: [40, 41, 42, 43]
    normalize: [47, 48]
    round_to_even: [53, 54, 56, 57, 58, 59]
    pack: [65, 66, 67, 69]
    from_integer: [73, 74, 76, 78, 79, 81, 82, 83, 84, 85, 87]
    to_integer: [91, 92, 93, 94, 95, 96, 97, 99]
former_blind_name: t80db29598df8004f
