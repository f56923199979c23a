// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// Whether a clerk who starts without money can give everyone change.

int main(void) {
  int n, i, bill, ones = 0, twos = 0, ok = 1;
  n = READ(1, 9);
  for (i = 0; i < n; i++) {
    bill = READ(0, 4);
    if (bill <= 2) {
      ones++;
    } else if (bill == 3) {
      ones--;
      twos++;
    } else if (twos > 0 && ones > 0) {
      twos--;
      ones--;
    } else {
      ones -= 3;
    }
    if (ones < 0)
      ok = 0;
  }
  if (ok)
    printf("YES\n");
  else
    printf("NO\n");
  return 0;
}
