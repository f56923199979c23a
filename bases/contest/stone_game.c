// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// Who wins when two players take the common divisor of their number and the heap.

int gcd(int a, int b) {
  while (b != 0) {
    int r = a % b;
    a = b;
    b = r;
  }
  return a;
}

int main(void) {
  int a = READ(1, 12), b = READ(1, 12), n = READ(1, 30);
  int turn = 0, moves = 0;
  while (n > 0) {
    if (turn == 0)
      n -= gcd(a, n);
    else
      n -= gcd(b, n);
    turn = 1 - turn;
    moves++;
  }
  printf("%d %d\n", 1 - turn, moves);
  return 0;
}
