// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// How long some candles burn, if b stubs make a new one.

int main(void) {
  int a = READ(1, 40), b = READ(2, 7);
  int hours = 0, stubs = 0, rounds = 0;
  while (a > 0) {
    hours += a;
    stubs += a;
    a = stubs / b;
    stubs = stubs % b;
    rounds++;
  }
  printf("%d\n", hours);
  if (rounds > 2 && stubs == 1)
    printf("one stub is left\n");
  return 0;
}
