format_version: 1
type: WOPR
title: Wrong logical or arithmetic operation outside arguments
default: false
rules:
  - declare: [expression A, expression B, "binary operator OP = {&&, ||}"]
    match: A OP@operation B
    where:
      operation: [not in-argument, not in-guard]
    edits:
      - {do: confused-operator, at: operation}
  - declare: [expression A, expression B, "binary operator OP = {+, -, *, /, %, <<, >>, &, |, ^}"]
    match: A@left OP@operation B@right
    where:
      operation: [not in-argument, not in-guard, not constant]
    edits:
      - {do: confused-operator, at: operation}
      - {do: keep-operand, at: left}
  - declare: [expression A, expression B, "binary operator OP = {+, *, |, ^}"]
    match: A OP B@right
    where:
      right: [not in-argument, not in-guard, not constant]
    edits:
      - {do: keep-operand, at: right}
  - declare: [expression A, expression B, "assignment operator OP = {+=, -=, *=, |=, &=, ^=}"]
    match: A OP@assignment B
    where:
      assignment: [not in-for-header]
    edits:
      - {do: confused-operator, at: assignment}
examples:
  - before: g = x * y;
    after: [g = x;, g = y;, g = x / y;]
  - before: if (x && y) g += 2;
    after:
      - if (x || y) g += 2;
      - if (x && y) g -= 2;
      - if (x && y) g = 2;
  - before: f(x + y);
    after: []
