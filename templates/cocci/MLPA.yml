format_version: 1
type: MLPA
title: Missing small and localized part of the algorithm
rules:
  - declare: [expression E]
    match: E@first;
    where:
      first: [plain]
    edits:
      - {do: remove-statements, at: first}
examples:
  - before: |
      g = x;
      x = y;
      y++;
    after:
      - y++;
      - g = x;
  - before: |
      g = x;
      if (y) {
        x = y;
        y = g;
      }
      f(x);
    after: []
