format_version: 1
type: MIFS
title: Missing if and its statements
rules:
  - declare: [expression E, statement S]
    match: if@guard (E) S@body
    where:
      guard: [not has-else]
      body: [one-to-five-statements, not has-loop]
    edits:
      - {do: remove-statement, at: guard}
examples:
  - before: |
      g = x;

      if (g > 9) {
        g = 9;
      }

      f(g);
    after:
      - |
        g = x;

        f(g);
  - before: |
      if (x) {
        while (y) y--;
      }
      while (g) {
        if (x) g--;
      }
    after: []
