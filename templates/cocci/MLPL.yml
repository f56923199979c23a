format_version: 1
type: MLPL
title: Missing large part of the algorithm
default: false
rules:
  - declare: [expression E, statement S]
    match: if@whole (E) S@body
    where:
      whole: [not has-else]
      body: [not one-to-five-statements]
    edits:
      - {do: remove-statement, at: whole}
  - declare: [expression E, statement S]
    match: if@whole (E) S@body
    where:
      whole: [not has-else]
      body: [has-loop]
    edits:
      - {do: remove-statement, at: whole}
  - declare: [expression E, statement THEN, statement ELSE]
    match: if@whole (E) THEN else ELSE
    edits:
      - {do: remove-statement, at: whole}
  - declare: [expression E, statement S]
    match: while@whole (E) S
    edits:
      - {do: remove-statement, at: whole}
  - declare: [statement S]
    match: for@whole (...; ...; ...) S
    edits:
      - {do: remove-statement, at: whole}
  - declare: [type T, identifier I, expression E, statement S]
    match: for@whole (T I = E; ...; ...) S
    edits:
      - {do: remove-statement, at: whole}
examples:
  - before: |
      g = 0;
      if (x) {
        while (y) y--;
      }
      if (y) g = 1; else g = 2;
      for (int i = 0; i < 4; i++)
        a[i] = g;
    after:
      - |
        g = 0;
        if (y) g = 1; else g = 2;
        for (int i = 0; i < 4; i++)
          a[i] = g;
      - |
        g = 0;
        if (x) {
          while (y) y--;
        }
        for (int i = 0; i < 4; i++)
          a[i] = g;
      - |
        g = 0;
        if (x) {
          while (y) y--;
        }
        if (y) g = 1; else g = 2;
  - before: |
      g = 0;
      if (x) g = 1;
    after: []
