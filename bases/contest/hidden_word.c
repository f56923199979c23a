// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// Whether the letters a, b and c occur in this order, and where the last does.

int main(void) {
  char text[16];
  char wanted[4] = "abc";
  int n = READ(1, 10);
  int i, found = 0, end = -1;
  for (i = 0; i < n; i++)
    text[i] = READ('a', 'c');
  text[n] = '\0';
  for (i = 0; text[i] != '\0'; i++) {
    if (text[i] == wanted[found])
      found++;
    if (found == 3) {
      end = i;
      break;
    }
  }
  if (end >= 0)
    printf("YES %d\n", end + 1);
  else
    printf("NO\n");
  return 0;
}
