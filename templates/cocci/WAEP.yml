format_version: 1
type: WAEP
title: Wrong arithmetic expression passed to a function
rules:
  - declare: [expression F, expression A, expression B, "binary operator OP = {+, -, *, /, %}"]
    match: F(..., A@left OP@operation B@right, ...)
    edits:
      - {do: other-operator, at: operation}
      - {do: keep-operand, at: left}
      - {do: keep-operand, at: right}
examples:
  - before: f(g, x + 1);
    after:
      - f(g, 1);
      - f(g, x);
      - f(g, x * 1);
      - f(g, x - 1);
  - before: g = x + 1;
    after: []
