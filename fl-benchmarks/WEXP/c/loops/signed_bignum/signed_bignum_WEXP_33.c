// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// Sign-and-magnitude addition and subtraction of multi-digit numbers, against machine integers.

#define BASE 4
#define DIGITS 4

struct number {
  unsigned char digits[DIGITS];
  int length;
  int negative;
};

void normalize(struct number *n) {
  n->length = 0;
  for (int i = 0; i < DIGITS; i++) {
    if (n->digits[i] != 0) {
      n->length = i + 1;
    }
  }
  if (n->length == 0) {
    n->negative = 0;
  }
}

void load(struct number *n, int value) {
  n->negative = value < 0;
  unsigned magnitude = value < 0 ? -value : value;
  for (int i = 0; i < DIGITS; i++) {
    n->digits[i] = magnitude % BASE;
    magnitude /= BASE;
  }
  normalize(n);
}

int is_smaller(struct number *a, struct number *b) {
  if (a->length != b->length) {
    return a->length < b->length;
  }
  for (int i = DIGITS - 1; i >= 0; i--) {
    if (i < a->length && a->digits[i] != b->digits[i]) {
      return a->digits[i] < b->digits[i];
    }
  }
  return 0;
}

// Stores one column of a sum, and returns its carry.
int store_column(struct number *n, int position, int column) {
  int carry = 0;
  if (column >= BASE) {
    column -= BASE;
    carry = 1;
  }
  n->digits[position] = column;
  return carry;
}

void add_magnitudes(struct number *sum, struct number *a, struct number *b) {
  int carry = 0;
  for (int i = 0; i < DIGITS; i++) {
    carry = store_column(sum, i, a->digits[i] + b->digits[i] + carry);
  }
}

void subtract_magnitudes(struct number *difference, struct number *a, struct number *b) {
  int borrow = 0;
  for (int i = 0; i < DIGITS; i++) {
    int column = i;
    if (column < 0) {
      column += BASE;
      borrow = 1;
    } else {
      borrow = 0;
    }
    difference->digits[i] = column;
  }
}

void add(struct number *sum, struct number *a, struct number *b) {
  sum->negative = a->negative;
  if (a->negative == b->negative) {
    add_magnitudes(sum, a, b);
  } else if (is_smaller(a, b)) {
    subtract_magnitudes(sum, b, a);
    sum->negative = b->negative;
  } else {
    subtract_magnitudes(sum, a, b);
  }
  normalize(sum);
}

struct number left, right, result;

void add_or_subtract(int subtracting) {
  if (subtracting && right.length > 0) {
    right.negative = !right.negative;
  }
  add(&result, &left, &right);
}

int main(void) {
  int x = __VERIFIER_nondet_uchar() % 64 - 32;
  int y = __VERIFIER_nondet_uchar() % 64 - 32;
  int subtracting = __VERIFIER_nondet_uchar() % 2;
  load(&left, x);
  load(&right, y);
  add_or_subtract(subtracting);

  int expected = subtracting ? x - y : x + y;
  int magnitude = expected < 0 ? -expected : expected;
  __VERIFIER_assert(result.negative == (expected < 0));
  for (int i = 0; i < DIGITS; i++) {
    __VERIFIER_assert(result.digits[i] == (magnitude >> 2 * i & 3));
    __VERIFIER_assert((i < result.length) == (magnitude >> 2 * i != 0));
  }
  return 0;
}
