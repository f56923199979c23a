format_version: 1
type: MLC
title: Missing && or || clause in a condition
rules:
  - declare: [expression A, expression B, "binary operator OP = {&&, ||}"]
    match: A@left OP B
    where:
      left: [in-condition]
    edits:
      - {do: keep-operand, at: left}
  - declare: [expression A, expression B, "binary operator OP = {&&, ||}"]
    match: A@left OP B@right
    where:
      left: [in-condition, not chain]
    edits:
      - {do: keep-operand, at: right}
examples:
  - before: while (x > 0 && y > 0 && g) x--;
    after:
      - while (x > 0 && g) x--;
      - while (y > 0 && g) x--;
      - while (x > 0 && y > 0) x--;
  - before: if (g && (x < 0 || y < 0)) g = 0;
    after:
      - if (g) g = 0;
      - if (x < 0 || y < 0) g = 0;
      - if (g && x < 0) g = 0;
      - if (g && y < 0) g = 0;
  - before: |
      g = x && y;
      if (x && y) reach_error();
    after: []
