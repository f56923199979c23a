// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// The place of the one number whose parity differs, if there is just one.

int main(void) {
  int n, i, x, odd = 0, even = 0, odd_at = 0, even_at = 0;
  n = READ(3, 6);
  for (i = 1; i <= n; i++) {
    x = READ(1, 20);
    if (x % 2 == 0) {
      even++;
      even_at = i;
    } else {
      odd++;
      odd_at = i;
    }
  }
  if (odd == 1)
    printf("%d\n", odd_at);
  else if (even == 1)
    printf("%d\n", even_at);
  else
    printf("-1\n");
  return 0;
}
