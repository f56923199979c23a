format_version: 1
type: MCS
title: Missing case of a switch
default: false
rules:
  - match: break@end;
    edits:
      - {do: remove-case, at: end}
  - match: return@end;
    edits:
      - {do: remove-case, at: end}
  - declare: [expression E]
    match: return@end E;
    edits:
      - {do: remove-case, at: end}
examples:
  - before: |
      switch (x) {
      case 1:
      case 2:
        g = 1;
        break;
      case 3:
        g = 2;
      case 4:
        f();
        break;
      case 5: {
        y = 0;
        return;
      }
      default:
        g = 0;
      }
    after:
      - |
        switch (x) {
        case 3:
          g = 2;
        case 4:
          f();
          break;
        case 5: {
          y = 0;
          return;
        }
        default:
          g = 0;
        }
      - |
        switch (x) {
        case 1:
        case 2:
          g = 1;
          break;
        case 3:
          g = 2;
        case 4:
          f();
          break;
        default:
          g = 0;
        }
  - before: |
      switch (x) {
      case 1:
        g = 1;
      }
    after: []
