format_version: 1
type: MIEB
title: Missing if, its statements and else, before statements
rules:
  - declare: [expression E, statement THEN, statement ELSE]
    match: if (E) THEN else ELSE@otherwise
    edits:
      - {do: keep-branch, at: otherwise}
examples:
  - before: |
      if (x) {
        g = 1;
      } else if (y) {
        g = 2;
      } else {
        g = 3;
      }
    after:
      - |
        if (y) {
          g = 2;
        } else {
          g = 3;
        }
      - |
        if (x) {
          g = 1;
        } else {
          g = 3;
        }
  - before: |
      if (x) reach_error(); else g = 1;
      if (y) g = 2; else {}
    after:
      - if (x) reach_error(); else g = 1;
