format_version: 1
type: WTYP
title: Type that is too narrow
default: false
rules:
  - declare: [type T, identifier V, expression E]
    match: T V@variable = E;
    where:
      variable: [local, not in-guard]
    edits:
      - {do: narrower-type, at: variable}
  - declare: [type T, identifier V]
    match: T V@variable;
    where:
      variable: [local]
    edits:
      - {do: narrower-type, at: variable}
examples:
  - before: long long area = x * y;
    after:
      - int area = x * y;
  - before: unsigned count;
    after: [unsigned char count;, unsigned short count;]
  - before: int n = 0, *p = &n;
    after: []
