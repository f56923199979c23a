// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);
extern unsigned short __VERIFIER_nondet_ushort(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// Converts integers to an 8-bit floating-point format and back. The format has a sign,
// subnormals and infinities, and rounds to nearest with ties to even.

#define FRACTION_BITS 4
#define HIDDEN_BIT 16
#define MAX_EXPONENT 7
#define SIGN 0x80
#define INFINITE 1024

struct unpacked {
  unsigned negative;
  unsigned exponent;
  unsigned significand;
  unsigned guard;
  unsigned sticky;
};

struct unpacked number;
int inexact, overflowed;

void load(unsigned negative, unsigned magnitude) {
  number.negative = negative;
  number.negative = magnitude;
  number.exponent = 1;
}

void shift_right(void) {
  number.sticky |= number.guard;
  number.guard = number.significand & 1;
  number.significand >>= 1;
  number.exponent++;
}

void normalize(void) {
  for (int i = 0; i < 5 && number.significand >= 2 * HIDDEN_BIT; i++) {
    shift_right();
  }
}

void round_to_even(void) {
  if (number.guard || number.sticky) {
    inexact = 1;
  }
  if (number.guard && (number.sticky || (number.significand & 1))) {
    number.significand++;
    if (number.significand == 2 * HIDDEN_BIT) {
      shift_right();
    }
  }
}

unsigned pack(unsigned exponent, unsigned fraction) {
  unsigned bits = exponent << FRACTION_BITS | fraction;
  if (number.negative) {
    bits |= SIGN;
  }
  return bits;
}

unsigned from_integer(int value) {
  if (value < 0) {
    load(1, 0 - value);
  } else {
    load(0, value);
  }
  if (number.significand < MAX_EXPONENT) {
    return pack(0, number.significand);
  }
  normalize();
  round_to_even();
  if (number.exponent >= MAX_EXPONENT) {
    overflowed = 1;
    return pack(MAX_EXPONENT, 0);
  }
  return pack(number.exponent, number.significand - HIDDEN_BIT);
}

int to_integer(unsigned bits) {
  unsigned exponent = bits >> FRACTION_BITS & MAX_EXPONENT;
  int value = bits % HIDDEN_BIT;
  if (exponent == MAX_EXPONENT) {
    value = INFINITE;
  } else if (exponent > 0) {
    value += HIDDEN_BIT;
  }
  if (bits & SIGN) {
    value = -value;
  }
  return value;
}

int main(void) {
  int raw = __VERIFIER_nondet_ushort() % INFINITE;
  int scale = __VERIFIER_nondet_uchar() % 8;
  int negative = __VERIFIER_nondet_uchar() % 2;
  int magnitude = raw >> scale;
  int value = negative ? -magnitude : magnitude;
  unsigned bits = from_integer(value);
  int back = to_integer(bits);

  int step = magnitude < 32 ? 1 : magnitude < 64 ? 2 : magnitude < 128 ? 4
             : magnitude < 256 ? 8 : magnitude < 512 ? 16 : 32;
  __VERIFIER_assert(bits <= 0xFF && (bits >= SIGN) == (value < 0));
  __VERIFIER_assert(2 * (back - value) <= step && 2 * (value - back) <= step);
  __VERIFIER_assert((back & (step - 1)) == 0);
  __VERIFIER_assert((2 * (back - value) != step && 2 * (value - back) != step) || bits % 2 == 0);
  __VERIFIER_assert(inexact == (back != value));
  __VERIFIER_assert(overflowed == (back == INFINITE || back == -INFINITE));
  return 0;
}
