format_version: '2.0'
input_files: rational_solver.c
properties:
  - property_file: ../../properties/unreach-call.prp
options:
  language: C
  data_model: ILP32
