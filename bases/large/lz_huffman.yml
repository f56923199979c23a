format_version: '2.0'
input_files: lz_huffman.c
properties:
  - property_file: ../../properties/unreach-call.prp
options:
  language: C
  data_model: ILP32
