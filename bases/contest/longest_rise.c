// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// The length and the start of the longest strictly rising run.

int main(void) {
  int a[20], n, i, run = 1, best = 1, start = 0;
  n = READ(1, 10);
  for (i = 0; i < n; i++)
    a[i] = READ(0, 6);
  for (i = 1; i < n; i++) {
    if (a[i] > a[i - 1])
      run++;
    else
      run = 1;
    if (run > best) {
      best = run;
      start = i - run + 1;
    }
  }
  printf("%d %d\n", best, start + 1);
  return 0;
}
