// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// The moves that a rook, a bishop and a king need between two squares.

int distance(int a, int b) {
  if (a > b)
    return a - b;
  return b - a;
}

int main(void) {
  int r1 = READ(1, 6), c1 = READ(1, 6), r2 = READ(1, 6), c2 = READ(1, 6);
  int dr = distance(r1, r2);
  int dc = distance(c1, c2);
  int rook = 2, bishop = 2, king = dr;
  if (dr == 0 || dc == 0)
    rook = 1;
  if ((dr + dc) % 2 == 1)
    bishop = 0;
  else if (dr == dc)
    bishop = 1;
  if (dc > king)
    king = dc;
  if (king == 0)
    printf("0 0 0\n");
  else
    printf("%d %d %d\n", rook, bishop, king);
  return 0;
}
