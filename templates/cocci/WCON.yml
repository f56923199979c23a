format_version: 1
type: WCON
title: Wrong constant in a condition
default: false
rules:
  - declare:
      - expression A
      - expression B
      - "binary operator OP = {<, <=, >, >=, ==, !=, +, -, *, /, %, <<, >>, &}"
    match: A OP B@value
    where:
      value: [constant, in-condition, not in-guard]
    edits:
      - {do: nearby-constant, at: value}
  - declare: [expression A, expression B, "binary operator OP = {<, <=, >, >=, ==, !=}"]
    match: A@value OP B
    where:
      value: [constant, in-condition, not in-guard]
    edits:
      - {do: nearby-constant, at: value}
examples:
  - before: if (x > 0) g = 5;
    after:
      - if (x > 1) g = 5;
  - before: if (x == 7) g = 9 + 'a';
    after:
      - if (x == 9) g = 9 + 'a';
