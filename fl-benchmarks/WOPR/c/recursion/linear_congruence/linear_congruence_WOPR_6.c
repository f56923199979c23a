// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, search)

// Solves a linear congruence by the extended Euclidean algorithm, and checks it by search.

#define MAX_MODULUS 6
#define MAX_DEPTH 3

struct bezout {
  signed char gcd;
  signed char x;
  signed char y;
};

struct solutions {
  signed char count;
  signed char least;
  signed char stride;
};

void extended_gcd(signed char a, signed char b, int depth, struct bezout *result) {
  if (b == 0 || depth == 0) {
    result->gcd = a;
    result->x = 1;
    result->y = 0;
    return;
  }
  extended_gcd(b, a % b, depth - 1, result);
  signed char inner_x = result->x;
  result->x = result->y;
  result->y = inner_x - result->y;
}

signed char reduce(signed char value, signed char modulus) {
  __VERIFIER_assert(modulus > 0);
  signed char rest = value % modulus;
  if (rest < 0) {
    rest += modulus;
  }
  return rest;
}

void solve(signed char factor, signed char target, signed char modulus, struct solutions *found) {
  struct bezout bezout = {0, 0, 0};
  extended_gcd(modulus, factor, MAX_DEPTH, &bezout);
  __VERIFIER_assert(bezout.gcd > 0 && modulus * bezout.x + factor * bezout.y == bezout.gcd);
  found->stride = modulus / bezout.gcd;
  if (target % bezout.gcd == 0) {
    found->count = bezout.gcd;
    found->least = reduce(target / bezout.gcd * bezout.y, found->stride);
  } else {
    found->count = 0;
    found->least = -1;
  }
}

void search(signed char factor, signed char target, signed char modulus, struct solutions *found) {
  signed char product = 0;
  for (int x = 0; x < MAX_MODULUS && x < modulus; x++) {
    if (product == target) {
      if (found->count == 0) {
        found->least = x;
      }
      found->count++;
    }
    product += factor;
    if (product >= modulus) {
      product -= modulus;
    }
  }
}

int main(void) {
  signed char modulus = 1 + __VERIFIER_nondet_uchar() % MAX_MODULUS;
  signed char factor = __VERIFIER_nondet_uchar() % MAX_MODULUS;
  signed char target = __VERIFIER_nondet_uchar() % MAX_MODULUS;
  struct solutions solved = {0, 0, 0};
  struct solutions searched = {0, -1, 0};

  if (factor >= modulus || target >= modulus) {
    factor = reduce(factor, modulus);
    target = reduce(target, modulus);
  }
  solve(factor, target, modulus, &solved);
  search(factor, target, modulus, &searched);

  __VERIFIER_assert(solved.count == searched.count && solved.least == searched.least);
  __VERIFIER_assert(solved.count == 0 || solved.count * solved.stride == modulus);
  return 0;
}
