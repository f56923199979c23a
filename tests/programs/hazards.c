/* C that has broken mutation tools. Every switched mutant of it must build and behave. */
#include <assert.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include "hazards.h"

extern int __VERIFIER_nondet_int(void);
void reach_error(void) { assert(0); }

enum { WIDTH = 2 + 1 };
struct flags { unsigned low : WIDTH, high : 1 + 1; };
static const int SIZE = 4;
int g;

int old_style(a, b)
int a;
long b;
{
  return a + b;
}

int counted(void) {
  static int calls = 1;
  static int table[SIZE];
  calls = calls + 1;
  table[calls % SIZE] = calls;
  return table[2];
}

int branches(int x, int y) {
  register int r = 0;
  int unused UNUSED = 3;
  int pair[2] = {1, 2};
  struct flags f = {0, 0};
  bool seen = false;
  f.low = AS_BYTE(x) & 7;
  r = x > y
    ? old_style(x - y, 1)
    : old_style(y - x, 2);
#ifdef NEVER
  r = 100;
#else
  g = 1;
#endif
  switch (x % 4) {
  case 1 + 1:
    g = 2;
    r += pair[1];
  case WIDTH:
    seen = true;
    break;
  default:
    r = r + f.low;
    g = ID(y);
  }
  if (y > 5) {
  again:
    r++;
    y = y - 4;
  }
  if (y > 5 && seen)
    goto again;
  if (x > 2)
    if (y > 2) r += 3;
    else r += 4;
  SWAP(x, y);
  TWICE(r);
  EACH(i, 2) {
    r += i;
    g += x;
  }
  do {
    r -= 2;
    y--;
  } while (y > 0 && r > 0);
  for (;;) {
    g = g + ({ int t = r; t % 3; });
    if (g > 0 || r < 0) break;
    g = 5;
  }
  for (int k = old_style(x + 1, 0); k > 0 && k < 4; k = old_style(k - 1, 0))
    printf("%d \xff\n", k);
  return r;
}

int main(void) {
  int x = __VERIFIER_nondet_int();
  int y = __VERIFIER_nondet_int();
  if (x < 0 || x > 9 || y < 0 || y > 9) abort();
  int *cell = malloc(sizeof *cell);
  *cell = branches(x, y);
  g = g + counted();
  printf("%d %d\n", *cell, g);
  CHECK(*cell < 30 && g < 40);
  free(cell);
  return 0;
}
