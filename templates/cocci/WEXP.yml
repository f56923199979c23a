format_version: 1
type: WEXP
title: Wrong expression assigned or compared with
default: false
rules:
  - declare: [expression V, expression E, assignment operator OP]
    match: V OP E@value;
    where:
      value: [not in-for-header]
    edits:
      - {do: nearby-expression, at: value}
  - declare: [type T, identifier V, expression E]
    match: T V = E@value;
    where:
      value: [not in-for-header]
    edits:
      - {do: nearby-expression, at: value}
  - declare: [expression A, expression B, "binary operator OP = {<, <=, >, >=, ==, !=}"]
    match: A OP B@value
    where:
      value: [not in-guard]
    edits:
      - {do: nearby-expression, at: value}
examples:
  - before: |
      f(x - y);
      g = x;
    after:
      - |
        f(x - y);
        g = x - y;
  - before: if (g < y + 1) f(a[x]);
    after:
      - if (g < a[x]) f(a[x]);
      - if (g < x) f(a[x]);
