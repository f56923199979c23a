// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// The least positive number that comes of replacing digits d by 9 - d.

int main(void) {
  int x = READ(1, 9999);
  int digits[8], n = 0, result = 0;
  while (x > 0) {
    digits[n] = x % 10;
    x /= 10;
    n++;
  }
  for (int i = n - 1; i >= 0; i--) {
    int d = digits[i];
    if (d >= 5 && !(i == n - 1 && d == 9))
      d = 9 - d;
    result = result * 10 + d;
  }
  printf("%d\n", result);
  return 0;
}
