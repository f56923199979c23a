// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// Whether cups and medals fit on some shelves.

int main(void) {
  int cups = 0, medals = 0, i, x, shelves;
  for (i = 0; i < 3; i++) {
    x = READ(0, 6);
    cups = cups + x;
  }
  for (i = 0; i < 2; i++) {
    x = READ(0, 12);
    medals = medals + x;
  }
  int n = READ(1, 6);
  shelves = cups / 5 + medals / 10;
  if (cups % 5 != 0)
    shelves++;
  if (medals % 10 != 0)
    shelves++;
  if (shelves <= n)
    printf("YES\n");
  else
    printf("NO\n");
  return 0;
}
