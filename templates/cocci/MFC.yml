format_version: 1
type: MFC
title: Missing function call
rules:
  - declare: [expression F]
    match: F@callee(...)
    where:
      callee: [callee-of-statement]
    edits:
      - {do: remove-statement, at: callee}
examples:
  - before: |
      g = x;
      /* tell the others */
      f(g); // may block
      (void)f(y);
    after:
      - |
        g = x;
        (void)f(y);
      - |
        g = x;
        /* tell the others */
        f(g); // may block
  - before: |
      if (x) {
        f(x);
      }
      g = example != 0;
      reach_error();
    after: []
