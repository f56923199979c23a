format_version: 1
type: WVAV
title: Wrong value assigned to a variable
rules:
  - declare: [expression V, expression E]
    match: V = E@value;
    where:
      value: [constant, not in-for-header]
    edits:
      - {do: other-constant, at: value}
  - declare: [type T, identifier V, expression E]
    match: T V = E@value;
    where:
      value: [constant, not in-for-header]
    edits:
      - {do: other-constant, at: value}
examples:
  - before: unsigned mask = 0x0Fu;
    after:
      - unsigned mask = 0x00u;
      - unsigned mask = 0x0Eu;
      - unsigned mask = 0x10u;
      - unsigned mask = 0x1Eu;
  - before: g = -3;
    after: [g = -2;, g = -4;, g = -6;, g = 0;, g = 3;]
  - before: g = 1 << 4;
    after: [g = 0;]
  - before: enum { OFF, ON } mode; mode = OFF;
    after:
      - enum { OFF, ON } mode; mode = ON;
  - before: _Bool done; done = 1;
    after:
      - _Bool done; done = 0;
  - before: |
      int *p = 0;
      for (x = 0; x < 2; x++) g = x;
    after: []
