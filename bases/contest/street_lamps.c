// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// Twice the least radius with which some lamps light a street.

int main(void) {
  int lit[24] = {0};
  int length = READ(1, 15), n = READ(1, 4);
  int i, previous = -1, widest = 0;
  for (i = 0; i < n; i++) {
    int at = READ(0, 15);
    lit[at % (length + 1)] = 1;
  }
  for (i = 0; i <= length; i++) {
    if (!lit[i])
      continue;
    if (previous == -1)
      widest = 2 * i;
    else if (i - previous > widest)
      widest = i - previous;
    previous = i;
  }
  if (2 * (length - previous) > widest)
    widest = 2 * (length - previous);
  printf("%d\n", widest);
  return 0;
}
