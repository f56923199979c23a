// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// The fewest coins that are worth more than all the others.

int main(void) {
  int c[16], n, i, j, t, sum = 0, mine = 0, count = 0;
  n = READ(1, 8);
  for (i = 0; i < n; i++) {
    c[i] = READ(1, 9);
    sum += c[i];
  }
  for (i = 0; i < n - 1; i++)
    for (j = i + 1; j < n; j++)
      if (c[i] < c[j]) {
        t = c[i];
        c[i] = c[j];
        c[j] = t;
      }
  for (i = 0; i < n; i++) {
    mine += c[i];
    count++;
    if (mine > sum - mine)
      break;
  }
  printf("%d\n", count);
  return 0;
}
