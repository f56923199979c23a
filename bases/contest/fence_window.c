// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// The first k adjacent planks with the least height in all.

int main(void) {
  int h[16], n, k, i, sum = 0, best, at = 0;
  n = READ(1, 9);
  k = READ(1, 4);
  if (k > n)
    k = n;
  for (i = 0; i < n; i++)
    h[i] = READ(1, 6);
  for (i = 0; i < k; i++)
    sum += h[i];
  best = sum;
  for (i = k; i < n; i++) {
    sum = sum + h[i] - h[i - k];
    if (sum < best) {
      best = sum;
      at = i - k + 1;
    }
  }
  printf("%d\n", at + 1);
  return 0;
}
