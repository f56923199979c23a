format_version: '2.0'
input_files: expression_vm.c
properties:
  - property_file: ../../properties/unreach-call.prp
options:
  language: C
  data_model: ILP32
