// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// The cells of a board whose row or column holds no stone.

int main(void) {
  int row[8] = {0}, col[8] = {0};
  int r = READ(1, 4), c = READ(1, 4);
  int i, j, cell, total = 0;
  for (i = 0; i < r; i++) {
    for (j = 0; j < c; j++) {
      cell = READ(0, 3);
      if (cell == 1) {
        row[i] = 1;
        col[j] = 1;
      }
    }
  }
  for (i = 0; i < r; i++)
    for (j = 0; j < c; j++)
      if (row[i] == 0 || col[j] == 0)
        total++;
  printf("%d\n", total);
  return 0;
}
