// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// Whether stairs can be climbed in jumps of up to three without touching a dirty one.

int main(void) {
  int dirty[20] = {0};
  int n = READ(2, 12), m = READ(0, 5);
  int i, run = 0, possible = 1;
  for (i = 0; i < m; i++) {
    int step = READ(1, 12);
    dirty[step] = 1;
  }
  if (dirty[1] == 1 || dirty[n] == 1)
    possible = 0;
  for (i = 2; i < n; i++) {
    if (dirty[i])
      run = run + 1;
    else
      run = 0;
    if (run >= 2 && dirty[i + 1])
      possible = 0;
  }
  if (possible == 1)
    printf("YES\n");
  else
    printf("NO\n");
  return 0;
}
