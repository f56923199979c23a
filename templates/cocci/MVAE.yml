format_version: 1
type: MVAE
title: Missing variable assignment with an expression
rules:
  - declare: [expression V, expression E, assignment operator OP]
    match: V@target OP E@value;
    where:
      target: [not first-assignment, not in-for-header]
      value: [not constant]
    edits:
      - {do: remove-statement, at: target}
  - declare: [identifier V, expression E]
    match: V@target = E@value;
    late: true
    where:
      target: [first-assignment, not in-for-header]
      value: [not constant]
    edits:
      - {do: remove-statement, at: target}
examples:
  - before: |
      int n;
      n = x;
      n += y; g = n * 2;
    after:
      - |
        int n;
        n = x;
        g = n * 2;
      - |
        int n;
        n = x;
        n += y;
      - |
        int n;
        n += y; g = n * 2;
  - before: |
      x = __VERIFIER_nondet_int() % 8;
      g = 3;
    after: []
