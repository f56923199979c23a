format_version: 1
type: WREL
title: Wrong relation or bound
default: false
rules:
  - declare: [expression A, expression B, "binary operator OP = {<, <=, >, >=, ==, !=}"]
    match: A OP@relation B
    where:
      relation: [not in-guard]
    edits:
      - {do: confused-operator, at: relation}
  - declare: [expression A, expression B, "binary operator OP = {<, <=, >, >=}"]
    match: A OP B@bound
    where:
      bound: [in-condition, not in-guard]
    edits:
      - {do: off-by-one, at: bound}
  - declare: [expression V, expression E, statement S]
    match: for (V = E@start; ...; ...) S
    where:
      start: [not in-guard]
    edits:
      - {do: nearby-constant, at: start}
      - {do: off-by-one, at: start}
  - declare: [type T, identifier V, expression E, statement S]
    match: for (T V = E@start; ...; ...) S
    where:
      start: [not in-guard]
    edits:
      - {do: nearby-constant, at: start}
      - {do: off-by-one, at: start}
examples:
  - before: for (int i = 0; i < x; i++) g++;
    after:
      - for (int i = 1; i < x; i++) g++;
      - for (int i = 0; i <= x; i++) g++;
      - for (int i = 0; i < x + 1; i++) g++;
      - for (int i = 0; i < x - 1; i++) g++;
  - before: if (x >= y - 1) g = 1;
    after:
      - if (x <= y - 1) g = 1;
      - if (x == y - 1) g = 1;
      - if (x > y - 1) g = 1;
      - if (x >= y) g = 1;
  - before: if (x < y) { g = 1; if (g) reach_error(); }
    after: []
