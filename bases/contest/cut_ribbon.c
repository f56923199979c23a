// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// The most pieces of three lengths into which a ribbon can be cut.

int main(void) {
  int best[40], len[3], n, i, j;
  n = READ(1, 20);
  for (j = 0; j < 3; j++)
    len[j] = READ(2, 9);
  best[0] = 0;
  for (i = 1; i <= n; i++) {
    best[i] = -1;
    for (j = 0; j < 3; j++) {
      if (i >= len[j] && best[i - len[j]] >= 0) {
        int pieces = best[i - len[j]] + 1;
        if (pieces > best[i])
          best[i] = pieces;
      }
    }
  }
  printf("%d\n", best[n]);
  return 0;
}
