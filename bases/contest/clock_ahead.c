// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// The time of day some minutes later, on a clock of twelve hours.

int main(void) {
  int h = READ(0, 23), m = READ(0, 59), add = READ(0, 200);
  m += add;
  h += m / 60;
  m %= 60;
  h %= 24;
  int late = 0;
  if (h >= 12) {
    late = 1;
    h -= 12;
  }
  if (h == 0)
    h = 12;
  printf("%d:", h);
  if (m < 10)
    printf("0");
  printf("%d", m);
  if (late)
    printf(" pm\n");
  else
    printf(" am\n");
  return 0;
}
