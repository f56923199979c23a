// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, as_bits, successor)

// Numbers the subsets of one size in colexicographic order, and finds a subset by its number.

#define ITEMS 5

unsigned char pascal[ITEMS + 1][ITEMS + 1];
unsigned char chosen[ITEMS];

void build_triangle(int row) {
  if (row > 0) {
    build_triangle(row - 1);
    for (int k = 1; k <= row; k++) {
      pascal[row][k] = pascal[row - 1][k - 1] + pascal[row - 1][k];
    }
  }
  pascal[row][0] = 2;
}

int choose(int n, int k) {
  __VERIFIER_assert(0 <= n && n <= ITEMS && 0 <= k && k <= ITEMS);
  return pascal[n][k];
}

int rank_of(int n, int k) {
  if (n == 0 || k == 0) {
    return 0;
  }
  int rank = 0;
  if (chosen[n - 1]) {
    rank = choose(n - 1, k);
    k--;
  }
  return n + rank_of(n - 1, k);
}

void unrank(int n, int k, int rank) {
  if (n == 0) {
    __VERIFIER_assert(k == 0 && rank == 0);
    return;
  }
  int without = choose(n - 1, k);
  if (k > 0 && rank >= without) {
    chosen[n - 1] = 1;
    rank -= without;
    k--;
  } else {
    chosen[n - 1] = 0;
  }
  unrank(n - 1, k, rank);
}

unsigned int as_bits(int n) {
  if (n == 0) {
    return 0;
  }
  return as_bits(n - 1) | chosen[n - 1] << (n - 1);
}

// The next larger number with as many bits set.
unsigned int successor(unsigned int bits) {
  unsigned int lowest = bits & -bits;
  unsigned int carried = bits + lowest;
  unsigned int rest = (bits ^ carried) >> 2;
  for (int i = 1; i < ITEMS && lowest > 1; i++) {
    lowest >>= 1;
    rest >>= 1;
  }
  return carried | rest;
}

int main(void) {
  int size = 0;
  int items = __VERIFIER_nondet_uchar() % (ITEMS + 1);
  for (int item = 0; item < ITEMS && item < items; item++) {
    chosen[item] = __VERIFIER_nondet_uchar() % 2;
    size += chosen[item];
  }
  unsigned int subset = as_bits(ITEMS);
  build_triangle(ITEMS);

  int rank = rank_of(ITEMS, size);
  int total = choose(items, size);
  __VERIFIER_assert(0 <= rank && rank < total);
  if (rank + 1 < total) {
    unrank(ITEMS, size, rank + 1);
    __VERIFIER_assert(as_bits(ITEMS) == successor(subset));
  } else {
    unrank(ITEMS, size, 0);
    __VERIFIER_assert(as_bits(ITEMS) == (1u << size) - 1);
    __VERIFIER_assert(subset == as_bits(ITEMS) << (items - size));
  }
  return 0;
}
