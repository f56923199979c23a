// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// How many cars of four seats some groups need.

int main(void) {
  int k[5] = {0, 0, 0, 0, 0};
  int n = READ(1, 10);
  for (int i = 0; i < n; i++) {
    int size = READ(1, 4);
    k[size]++;
  }
  int cars = k[4] + k[3];
  k[1] -= k[3];
  cars += k[2] / 2;
  if (k[2] % 2 != 0) {
    cars++;
    k[1] -= 2;
  }
  if (k[1] > 0)
    cars += (k[1] + 3) / 4;
  printf("%d\n", cars);
  return 0;
}
