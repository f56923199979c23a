// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// Whether m is the first prime after n.

int is_prime(int x) {
  if (x < 2)
    return 0;
  for (int d = 2; d * d <= x; d++)
    if (x % d == 0)
      return 0;
  return 1;
}

int main(void) {
  int n = READ(0, 30), gap = READ(1, 4);
  int m = n + gap;
  int p = n + 1;
  while (!is_prime(p))
    p++;
  if (p == m)
    printf("YES\n");
  else
    printf("NO %d\n", p);
  return 0;
}
