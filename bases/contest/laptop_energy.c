// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// The energy of a laptop that dims, and then sleeps, between periods of work.

int main(void) {
  int n = READ(1, 3), full = READ(3, 6), dim = READ(1, 3), t1 = READ(1, 4), t2 = READ(1, 4);
  int total = 0;
  for (int i = 0; i < n; i++) {
    int pause = READ(0, 10), work = READ(1, 5);
    total += work * full;
    if (i == 0)
      continue;
    if (pause <= t1) {
      total += pause * full;
    } else if (pause <= t1 + t2) {
      total += t1 * full + (pause - t1) * dim;
    } else {
      total += t1 * full + t2 * dim;
      total += pause - t1 - t2;
    }
  }
  printf("%d\n", total);
  return 0;
}
