format_version: '2.0'
input_files: mesi_cache_WVAV_7.c
diff_file: mesi_cache_WVAV_7.diff
tests_file: mesi_cache_WVAV_7.tests.json
properties:
- property_file: ../../../../properties/unreach-call.prp
  expected_verdict: false
options:
  language: C
  data_model: ILP32
fault:
  format_version: 3
  type: WVAV
  category: control-flow
  function: snoop
  lines: [43]
  omission: false
  base:
    task: control-flow/mesi_cache.yml
    sha256: 2d95e0429843aaff8a619ebdeb757a017419bfe43bb398e80f35e48be732b617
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
    failing_share: 0.855
    inputs: 200
  elements:
    holds: [26]
    write_back: [30, 31]
    evict: [36, 37, 38]
    snoop: [43, 44, 45, 46, 48, 49, 50, 53]
    fill: [57, 58, 59, 60, 61, 62, 63]
    load: [68, 69, 71]
    store: [75, 76, 77, 78, 80, 81]
former_blind_name: t5c9bbf21d86e0347
