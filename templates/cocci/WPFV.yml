format_version: 1
type: WPFV
title: Wrong variable passed to a function
rules:
  - declare: [expression F, identifier V]
    match: F(..., V@argument, ...)
    edits:
      - {do: other-variable, at: argument}
examples:
  - before: |
      long wide = 0;
      f(x, wide);
      int later = 0;
    after:
      - |
        long wide = 0;
        f(g, wide);
        int later = 0;
      - |
        long wide = 0;
        f(y, wide);
        int later = 0;
