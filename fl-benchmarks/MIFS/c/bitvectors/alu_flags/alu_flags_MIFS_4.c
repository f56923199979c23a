// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, check_result, check)

// An 8-bit ALU built around one adder, checked against ordinary wide arithmetic.

#define SIGN_BIT 0x80
#define BYTE_MASK 0xFF

enum flag { CARRY = 1, ZERO = 2, NEGATIVE = 4, OVERFLOW = 8 };
enum operation { ADD, ADC, SUB, CMP, AND, ROL, ASR, NEG, OPERATIONS };

unsigned accumulator, flags;

void set_flag(enum flag flag, unsigned on) {
  if (on) {
    flags |= flag;
  } else {
    flags &= ~flag;
  }
}

void classify(unsigned result) {
  set_flag(ZERO, result == 0);
  set_flag(NEGATIVE, result & SIGN_BIT);
}

unsigned adder(unsigned left, unsigned right, unsigned carry_in) {
  unsigned low = (left & 0x0F) + (right & 0x0F) + carry_in;
  unsigned high = (left >> 4) + (right >> 4);
  unsigned overflow = 0;
  if (low > 0x0F) {
    low -= 0x10;
    high += 1;
  }
  unsigned sum = (high << 4 | low) & BYTE_MASK;
  if (((left ^ right) & SIGN_BIT) == 0 && ((left ^ sum) & SIGN_BIT) != 0) {
    overflow = 1;
  }
  set_flag(CARRY, high >> 4);
  set_flag(OVERFLOW, overflow);
  return sum;
}

unsigned subtract(unsigned left, unsigned right) {
  unsigned difference = adder(left, BYTE_MASK - right, 1);
  flags ^= CARRY;
  return difference;
}

unsigned shift(int operation, unsigned value) {
  unsigned shifted;
  if (operation == ROL) {
    shifted = (value << 1 & BYTE_MASK) | (flags & CARRY);
    set_flag(CARRY, value & SIGN_BIT);
  } else {
    shifted = value >> 1 | (value & SIGN_BIT);
    set_flag(CARRY, value % 2);
  }
  return shifted;
}

void execute(int operation, unsigned operand) {
  unsigned result = accumulator;
  if (operation == ADD || operation == ADC) {
    unsigned carry = 0;
    if (operation == ADC && (flags & CARRY)) {
      carry = 1;
    }
    result = adder(result, operand, carry);
  } else if (operation == SUB || operation == CMP) {
    result = subtract(result, operand);
  } else if (operation == NEG) {
    result = subtract(0, result);
  } else if (operation == AND) {
    result &= operand;
    flags = 0;
  } else {
    result = shift(operation, result);
  }
  classify(result);
}

void check_result(int operation, int a, int wide, int carry, int exact) {
  __VERIFIER_assert(accumulator == (unsigned)(operation == CMP ? a : (wide + 256) % 256));
  __VERIFIER_assert(!(flags & ZERO) == (wide % 256 != 0));
  __VERIFIER_assert(!(flags & NEGATIVE) == ((wide + 256) % 256 < 128));
  __VERIFIER_assert(!(flags & CARRY) == !carry);
  __VERIFIER_assert(!(flags & OVERFLOW) == (-128 <= exact && exact <= 127));
}

void check(int operation, int a, int b, int carry, int overflow) {
  if (operation == ADD) {
    check_result(operation, a, a + b, a + b > 255, (signed char)a + (signed char)b);
  } else if (operation == ADC) {
    check_result(operation, a, a + b + carry, a + b + carry > 255,
                 (signed char)a + (signed char)b + carry);
  } else if (operation == SUB || operation == CMP) {
    check_result(operation, a, a - b, a < b, (signed char)a - (signed char)b);
  } else if (operation == NEG) {
    check_result(operation, a, -a, a != 0, -(signed char)a);
  } else if (operation == AND) {
    check_result(operation, a, a & b, 0, 0);
  } else if (operation == ROL) {
    check_result(operation, a, 2 * a + carry, a > 127, 128 * overflow);
  } else {
    check_result(operation, a, a / 2 + a / 128 * 128, a % 2, 128 * overflow);
  }
}

int main(void) {
  int operation = __VERIFIER_nondet_uchar() % OPERATIONS;
  int a = __VERIFIER_nondet_uchar();
  int b = __VERIFIER_nondet_uchar();
  int old_flags = __VERIFIER_nondet_uchar() % 16;
  accumulator = a;
  flags = old_flags;
  execute(operation, b);
  check(operation, a, b, (old_flags & CARRY) != 0, (old_flags & OVERFLOW) != 0);
  return 0;
}
