format_version: 1
type: WVAR
title: Wrong variable or index in an expression
default: false
rules:
  - declare: [idexpression V]
    match: V@variable
    where:
      variable: [not argument, not in-guard]
    edits:
      - {do: nearby-operand, at: variable}
  - declare: [expression A, expression I]
    match: A@array[I@index]
    where:
      index: [not in-guard]
    edits:
      - {do: nearby-access, at: array}
      - {do: off-by-one, at: index}
  - declare: [expression R, identifier F]
    match: R@record.F
    where:
      record: [not in-guard]
    edits:
      - {do: nearby-access, at: record}
  - declare: [expression R, identifier F]
    match: R@record->F
    where:
      record: [not in-guard]
    edits:
      - {do: nearby-access, at: record}
examples:
  - before: f(a[x], y);
    after:
      - f(a[y], y);
      - f(a[x + 1], y);
      - f(a[x - 1], y);
  - before: |
      struct { char low, high; } r;
      r.low = 1;
      r.high = 2;
    after:
      - |
        struct { char low, high; } r;
        r.high = 1;
        r.high = 2;
      - |
        struct { char low, high; } r;
        r.low = 1;
        r.low = 2;
