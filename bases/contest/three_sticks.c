// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// Whether three sticks make a triangle, and of which kind.

int main(void) {
  int a = READ(1, 7), b = READ(1, 7), c = READ(1, 7), t;
  if (a > b) {
    t = a;
    a = b;
    b = t;
  }
  if (b > c) {
    t = b;
    b = c;
    c = t;
  }
  if (a + b < c)
    printf("IMPOSSIBLE\n");
  else if (a + b == c)
    printf("SEGMENT\n");
  else if (a == b && b == c)
    printf("EQUAL\n");
  else if (a * a + b * b == c * c)
    printf("RIGHT\n");
  else
    printf("TRIANGLE\n");
  return 0;
}
