format_version: 1
type: MVAV
title: Missing variable assignment with a value
rules:
  - declare: [expression V, expression E]
    match: V@target = E@value;
    where:
      target: [not first-assignment, not in-for-header]
      value: [constant]
    edits:
      - {do: remove-statement, at: target}
examples:
  - before: |
      int n;
      n = 1;

      n = 2;

      a[n] = -1;
    after:
      - |
        int n;
        n = 1;

        a[n] = -1;
      - |
        int n;
        n = 1;

        n = 2;
  - before: |
      for (x = 0; x < 2; x++) {
        g = 1;
      }
      y = x;
    after: []
