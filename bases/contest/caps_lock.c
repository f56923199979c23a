// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// Swaps the case of a word if no letter after its first is small.

int main(void) {
  char w[12];
  int n = READ(1, 4);
  int i, flag = 1;
  for (i = 0; i < n; i++) {
    w[i] = READ('A', 'Z');
    int small = READ(0, 2);
    if (small == 1)
      w[i] += 32;
  }
  for (i = 1; i < n; i++) {
    if (w[i] >= 'a' && w[i] <= 'z') {
      flag = 0;
      break;
    }
  }
  for (i = 0; i < n; i++) {
    if (flag == 0)
      printf("%c", w[i]);
    else if (w[i] >= 'a')
      printf("%c", w[i] - 32);
    else
      printf("%c", w[i] + 32);
  }
  printf("\n");
  return 0;
}
