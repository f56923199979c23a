format_version: 1
type: WSTR
title: Condition that is too strict
default: false
rules:
  - declare: [expression E, statement S]
    match: if (E@condition) S
    where:
      condition: [not in-guard]
    edits:
      - {do: nearby-clause, at: condition}
  - declare: [expression E, statement S, statement T]
    match: if (E@condition) S else T
    where:
      condition: [not in-guard]
    edits:
      - {do: nearby-clause, at: condition}
  - declare: [expression E, statement S]
    match: while (E@condition) S
    where:
      condition: [not in-guard]
    edits:
      - {do: nearby-clause, at: condition}
examples:
  - before: |
      g = y > 2;
      if (x || g) g++;
    after:
      - |
        g = y > 2;
        if ((x || g) && y > 2) g++;
