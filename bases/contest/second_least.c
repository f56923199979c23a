// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// The second least of the different values, and how often it occurs.

int main(void) {
  int a[12], n, i, low = 100, next = 100, times = 0;
  n = READ(1, 7);
  for (i = 0; i < n; i++) {
    a[i] = READ(-3, 4);
    if (a[i] < low)
      low = a[i];
  }
  for (i = 0; i < n; i++) {
    if (a[i] > low && a[i] < next) {
      next = a[i];
      times = 0;
    }
    if (a[i] == next)
      times++;
  }
  if (next == 100)
    printf("NO\n");
  else
    printf("%d %d\n", next, times);
  return 0;
}
