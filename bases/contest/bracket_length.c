// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// The longest subsequence of brackets that is balanced, and its depth.

int main(void) {
  int n = READ(1, 12);
  int open = 0, pairs = 0, depth = 0;
  while (n--) {
    char c = READ('(', ')');
    if (c == '(') {
      open++;
    } else if (open > 0) {
      if (open > depth)
        depth = open;
      open--;
      pairs++;
    }
  }
  printf("%d %d\n", 2 * pairs, depth);
  return 0;
}
