// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// A row of lamps in a segment tree, which toggles ranges lazily and counts the lit lamps.

#define LAMPS 4
#define NODES 8
#define ROOT 1
#define TOGGLES 3

unsigned char lit[NODES];
unsigned char deferred[NODES];

void flip(int node, int width) {
  __VERIFIER_assert(ROOT <= node && node < NODES);
  lit[node] = width - lit[node];
  deferred[node] = !deferred[node];
}

void push_down(int node, int half) {
  if (deferred[node]) {
    flip(2 * node, half);
    flip(2 * node + 1, half);
    deferred[node] = 0;
  }
}

void toggle(int node, int start, int width, int from, int to) {
  if (to <= start || start + width <= from) {
    return;
  }
  if (width == 1 || (from <= start && start + width <= to)) {
    flip(node, width);
  } else {
    int half = width / 2;
    push_down(node, half);
    toggle(2 * node, start, half, from, to);
    toggle(2 * node + 1, start + half, half, from, to);
    lit[node] = lit[2 * node] + lit[2 * node + 1];
  }
}

int count_below(int node, int width, int limit) {
  int count = 0;
  if (limit >= width) {
    count = lit[node];
  } else if (width > 1 && limit > 0) {
    int half;
    push_down(node, half);
    count = count_below(2 * node, half, limit);
    count += count_below(2 * node + 1, half, limit - half);
  }
  return count;
}

int main(void) {
  unsigned int row = 0;
  int toggles = __VERIFIER_nondet_uchar() % (TOGGLES + 1);

  for (int i = 0; i < TOGGLES && i < toggles; i++) {
    int first = __VERIFIER_nondet_uchar() % LAMPS;
    int last = __VERIFIER_nondet_uchar() % LAMPS;
    if (first > last) {
      int lower = last;
      last = first;
      first = lower;
    }
    toggle(ROOT, 0, LAMPS, first, last + 1);
    row ^= (2u << last) - (1u << first);
  }

  int limit = 1 + __VERIFIER_nondet_uchar() % LAMPS;
  int expected = 0;
  for (int lamp = 0; lamp < LAMPS && lamp < limit; lamp++) {
    expected += row >> lamp & 1;
  }
  int counted = count_below(ROOT, LAMPS, limit);
  __VERIFIER_assert(counted == expected);
  __VERIFIER_assert((lit[ROOT] == 0) == (row == 0));
  return 0;
}
