// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// The least number of fours and sevens whose digits have a given sum.

int main(void) {
  int n = READ(1, 45);
  int fours = 0, i;
  while (n > 0 && n % 7 != 0) {
    n -= 4;
    fours++;
  }
  if (n < 0) {
    printf("-1\n");
    return 0;
  }
  for (i = 0; i < fours; i++)
    printf("4");
  for (i = 0; i < n / 7; i++)
    printf("7");
  printf("\n");
  return 0;
}
