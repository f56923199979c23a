format_version: 1
type: WRET
title: Wrong return value
default: false
rules:
  - declare: [expression E]
    match: return E@value;
    where:
      value: [constant]
    edits:
      - {do: nearby-constant, at: value}
  - declare: [expression E]
    match: return E@value;
    where:
      value: [not constant]
    edits:
      - {do: nearby-operand, at: value}
      - {do: nearby-expression, at: value}
      - {do: off-by-one, at: value}
examples:
  - before: |
      }
      int twice(int n) {
        if (n) return 0;
        return g;
    after:
      - |
        }
        int twice(int n) {
          if (n) return 1;
          return g;
      - |
        }
        int twice(int n) {
          if (n) return 0;
          return n;
      - |
        }
        int twice(int n) {
          if (n) return 0;
          return g + 1;
      - |
        }
        int twice(int n) {
          if (n) return 0;
          return g - 1;
