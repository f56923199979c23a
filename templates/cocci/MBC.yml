format_version: 1
type: MBC
title: Missing break, continue or goto
default: false
rules:
  - match: break@jump;
    edits:
      - {do: remove-statement, at: jump}
  - match: continue@jump;
    edits:
      - {do: remove-statement, at: jump}
  - declare: [identifier L]
    match: goto@jump L;
    edits:
      - {do: remove-statement, at: jump}
examples:
  - before: |
      while (x--) {
        if (a[x]) continue;
        if (y) {
          g = x;
          break;
        }
      }
    after:
      - |
        while (x--) {
          if (a[x]) continue;
          if (y) {
            g = x;
          }
        }
