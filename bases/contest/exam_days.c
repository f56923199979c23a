// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// Spreads a total of hours over days, each with a least and a most.

int main(void) {
  int low[8], high[8], d, total, i, least = 0, most = 0;
  d = READ(1, 4);
  total = READ(0, 14);
  for (i = 0; i < d; i++) {
    low[i] = READ(0, 3);
    int more = READ(0, 4);
    high[i] = low[i] + more;
    least += low[i];
    most += high[i];
  }
  if (total < least || total > most) {
    printf("NO\n");
    return 0;
  }
  printf("YES\n");
  total -= least;
  for (i = 0; i < d; i++) {
    int extra = high[i] - low[i];
    if (extra > total)
      extra = total;
    printf("%d ", low[i] + extra);
    total -= extra;
  }
  return 0;
}
