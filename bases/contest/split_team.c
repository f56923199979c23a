// SPDX-License-Identifier: Apache-2.0

#include "contest.h"

// The fewest and the most pairs of friends when n people form m teams.

long long pairs(long long size) {
  return size * (size - 1) / 2;
}

int main(void) {
  int m = READ(1, 6), more = READ(0, 14);
  int n = m + more;
  long long most = pairs(n - m + 1);
  int size = n / m;
  int larger = n % m;
  long long least = (m - larger) * pairs(size);
  if (larger > 0)
    least += larger * pairs(size + 1);
  printf("%lld %lld\n", least, most);
  return 0;
}
