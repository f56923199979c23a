format_version: 1
type: WROP
title: Off-by-one comparison
rules:
  - declare: [expression A, expression B]
    match: A@left <@whole B@right
    where:
      whole: [in-condition]
    edits:
      - {do: replace, at: whole, with: $left <= $right}
examples:
  - before: if (x < y) g = 1;
    after:
      - if (x <= y) g = 1;
