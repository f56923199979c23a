format_version: '2.0'
input_files: alu_flags.c
properties:
  - property_file: ../../properties/unreach-call.prp
    expected_verdict: true
options:
  language: C
  data_model: ILP32
