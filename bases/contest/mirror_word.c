// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// Whether changing exactly one letter can make a word a palindrome.

int main(void) {
  char s[16];
  int len = READ(1, 7);
  int i, j, differ = 0;
  for (i = 0; i < len; i++)
    s[i] = READ('a', 'c');
  i = 0;
  j = len - 1;
  while (i < j) {
    if (s[i] != s[j])
      differ++;
    i++;
    j--;
  }
  if (differ == 1 || (differ == 0 && len % 2 == 1))
    printf("YES\n");
  else
    printf("NO\n");
  return 0;
}
