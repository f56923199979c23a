// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// Prints a number right-aligned in a field, as printf does, and parses the field back.

#define FIELD 5

char field[FIELD];
int start = FIELD;

void prepend(int character) {
  start--;
  field[start] = character;
}

void prepend_digits(unsigned char magnitude) {
  do {
    prepend('0' + magnitude % 10);
    magnitude /= 10;
  } while (magnitude > 0);
}

void pad(int width, int filler) {
  for (int column = 0; column < FIELD && FIELD - start < width; column++) {
    prepend(filler);
  }
}

void print(int value, int width, int zero_padded, int show_plus) {
  int sign = 0;
  if (value < 0) {
    sign = '-';
    value = -value;
  } else if (show_plus) {
    sign = '+';
  }
  prepend_digits(value);
  if (zero_padded) {
    pad(width, '0');
  }
  if (sign != 0) {
    prepend(sign);
  }
  pad(width, ' ');
}

// Returns whether the field holds blanks, an optional sign and digits, in that order.
int parse(int *result) {
  short value = 0;
  int negative = 0;
  int begun = 0;
  int digits = 0;
  for (int i = 0; i < FIELD; i++) {
    char character = field[i];
    if (i < start || (character == ' ' && !begun)) {
      continue;
    }
    if (character >= '0' && character <= '9') {
      value = value * 10 + (character - '0');
      digits++;
    } else if (!begun && character == '-') {
      negative = 1;
    } else if (begun || character != '+') {
      return 0;
    }
    begun = 1;
  }
  *result = negative ? -value : value;
  return digits > 0;
}

int main(void) {
  int value = __VERIFIER_nondet_uchar() - 128;
  int width = __VERIFIER_nondet_uchar() % (FIELD + 1);
  int zero_padded = __VERIFIER_nondet_uchar() % 2;
  int show_plus = __VERIFIER_nondet_uchar() % 2;
  print(value, width, zero_padded, show_plus);

  int parsed;
  int needed = 1 + (value < 0 || show_plus) + (value > 9 || value < -9) +
               (value > 99 || value < -99);
  __VERIFIER_assert(parse(&parsed) && parsed == value);
  __VERIFIER_assert(FIELD - start == (width > needed ? width : needed));
  __VERIFIER_assert((field[start] == ' ') == (width > needed && !zero_padded));
  return 0;
}
