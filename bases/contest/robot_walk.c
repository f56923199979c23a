// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// Whether a robot can be at a point after exactly s steps, and how many it has to spare.

int main(void) {
  int x = READ(-6, 6), y = READ(-6, 6), s = READ(1, 14);
  if (x < 0)
    x = -x;
  if (y < 0)
    y = -y;
  int need = x + y;
  if (need > s) {
    printf("No\n");
  } else if ((s - need) % 2 == 0) {
    printf("Yes %d\n", (s - need) / 2);
  } else {
    printf("No\n");
  }
  return 0;
}
