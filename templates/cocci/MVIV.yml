format_version: 1
type: MVIV
title: Missing variable initialization
rules:
  - declare: [type T, identifier V, expression E]
    match: T V@variable = E;
    where:
      variable: [local, not in-loop]
    edits:
      - {do: remove-initializer, at: variable}
  - declare: [type T, identifier V, initializer I]
    match: T V@variable[...] = I;
    where:
      variable: [local, not in-loop]
    edits:
      - {do: remove-initializer, at: variable}
  - declare: [identifier V, expression E]
    match: V@variable = E@value;
    where:
      variable: [first-assignment, not in-loop]
      value: [constant]
    edits:
      - {do: remove-statement, at: variable}
examples:
  - before: |
      int sum = 0, copy = x, n;
      int seen[2] = {0, 0};
      n = 4;
      n = 5;
    after:
      - |
        int sum, copy = x, n;
        int seen[2] = {0, 0};
        n = 4;
        n = 5;
      - |
        int sum = 0, copy, n;
        int seen[2] = {0, 0};
        n = 4;
        n = 5;
      - |
        int sum = 0, copy = x, n;
        int seen[2];
        n = 4;
        n = 5;
      - |
        int sum = 0, copy = x, n;
        int seen[2] = {0, 0};
        n = 5;
  - before: |
      const int limit = 3;
      int input = __VERIFIER_nondet_int();
      g = 0;
      for (int i = 0; i < limit; i++) {
        int step = 1;
        g += step;
      }
    after: []
