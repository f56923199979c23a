format_version: 1
type: WPOS
title: Misplaced statement
default: false
rules:
  - declare: [expression E]
    match: E@statement;
    edits:
      - {do: move-statement, at: statement}
examples:
  - before: |
      while (x < y) {
        g += x;
        x++;
      }
      g--;
    after:
      - |
        g += x;
        while (x < y) {
          x++;
        }
        g--;
      - |
        while (x < y) {
          x++;
          g += x;
        }
        g--;
      - |
        while (x < y) {
          g += x;
        }
        x++;
        g--;
      - |
        while (x < y) {
          g += x;
          x++;
          g--;
        }
