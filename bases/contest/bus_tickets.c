// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// The least cost of n rides, with single tickets and with books of m.

int main(void) {
  int n = READ(1, 30), m = READ(1, 8), single = READ(1, 6), book = READ(1, 20);
  int cost;
  if (m * single <= book) {
    cost = n * single;
  } else {
    cost = n / m * book;
    int rest = n % m;
    if (rest * single < book)
      cost += rest * single;
    else
      cost += book;
  }
  printf("%d\n", cost);
  return 0;
}
