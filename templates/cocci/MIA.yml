format_version: 1
type: MIA
title: Missing if around statements
rules:
  - declare: [expression E, statement S]
    match: if@guard (E) S@body
    where:
      guard: [not has-else]
      body: [one-to-five-statements]
    edits:
      - {do: keep-branch, at: body}
examples:
  - before: |
      // only when negative
      if (x < 0) {
        // flip it
        x = -x;
        if (y)
          g++;
      }
    after:
      - |
        // flip it
        x = -x;
        if (y)
          g++;
      - |
        // only when negative
        if (x < 0) {
          // flip it
          x = -x;
          g++;
        }
  - before: |
      if (x) {
        g = 1;
      } else if (y) {
        g = 2;
      }
    after:
      - |
        if (x) {
          g = 1;
        } else {
          g = 2;
        }
  - before: |
      if (x > y) reach_error();
      if (__VERIFIER_nondet_int()) g = 1;
    after: []
