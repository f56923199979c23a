// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// The winner of a match, by points and then by who scored last.

int main(void) {
  int n, i, move, first = 0, second = 0, last = 0;
  n = READ(1, 6);
  for (i = 1; i <= n; i++) {
    move = READ(-3, 3);
    if (move > 0) {
      first += move;
      last = 1;
    }
    if (move < 0) {
      second -= move;
      last = 2;
    }
  }
  if (first > second)
    printf("first\n");
  else if (second > first)
    printf("second\n");
  else if (last == 1)
    printf("first\n");
  else if (last == 2)
    printf("second\n");
  else
    printf("draw\n");
  return 0;
}
