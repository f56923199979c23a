format_version: '2.0'
input_files: secded_memory_WRET_3.c
diff_file: secded_memory_WRET_3.diff
tests_file: secded_memory_WRET_3.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WRET
  category: bitvectors
  function: next_data_position
  lines: [42]
  omission: false
  base:
    task: bitvectors/secded_memory.yml
    sha256: d37a06a2f0d053ea6fee7df708a992180ef6fdb7eda2bf0c74374c92b93812ae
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
    failing_share: 0.47
    inputs: 200
  elements:
    parity: [27, 28, 29, 30]
    flip: [35]
    next_data_position: [39, 40, 42]
    syndrome: [46, 47, 48, 50]
    write_cell: [54, 55, 56, 57, 58, 59, 60, 63, 64, 65, 66, 69, 70]
    scrub: [75, 76, 77, 78, 79, 80, 81, 82, 83, 84, 86]
    read_cell: [90, 91, 92]
former_blind_name: t8ae7eae539c59e92
