// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// The most frequent value; of equals, the one that got there first.

int main(void) {
  int votes[10], n, i, v, top = 0, winner = 0, kinds = 0;
  for (i = 0; i <= 5; i++)
    votes[i] = 0;
  n = READ(1, 9);
  for (i = 0; i < n; i++) {
    v = READ(1, 5);
    if (votes[v] == 0)
      kinds++;
    votes[v]++;
    if (votes[v] > top) {
      top = votes[v];
      winner = v;
    }
  }
  if (top > (n + 1) / 2)
    printf("%d alone\n", winner);
  else
    printf("%d of %d\n", winner, kinds);
  return 0;
}
