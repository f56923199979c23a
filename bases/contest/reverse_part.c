// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// Whether reversing one part sorts an array, and which part.

int main(void) {
  int a[12], n, i, l = 0, r, t;
  n = READ(1, 5);
  for (i = 0; i < n; i++)
    a[i] = READ(1, 5);
  while (l + 1 < n && a[l] <= a[l + 1])
    l++;
  r = l;
  while (r + 1 < n && a[r] >= a[r + 1])
    r++;
  for (i = 0; l + i < r - i; i++) {
    t = a[l + i];
    a[l + i] = a[r - i];
    a[r - i] = t;
  }
  for (i = 1; i < n; i++) {
    if (a[i - 1] > a[i]) {
      printf("no\n");
      return 0;
    }
  }
  printf("yes\n%d %d\n", l + 1, r + 1);
  return 0;
}
