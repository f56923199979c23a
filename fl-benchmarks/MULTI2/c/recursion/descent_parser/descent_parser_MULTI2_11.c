// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, scan)

// Evaluates formulas in prefix notation by recursive descent, and again with a stack machine.

#define MAX_TOKENS 5
#define MAX_NESTING 2

enum token { ONE, TWO, NEGATE, SUBTRACT };
enum status { FINE, TRUNCATED, TOO_DEEP, TRAILING };

unsigned char tokens[MAX_TOKENS];
unsigned char length, position;
enum status status;

void fail(enum status reason) {
  status = reason;
}

signed char parse_term(int nesting) {
  if (position >= length) {
    fail(TRUNCATED);
    return 0;
  }
  int token = tokens[position];
  signed char value = 1;
  position++;
  if (token == TWO) {
    value = 2;
  } else if (token != ONE) {
    if (nesting == 0 && token == NEGATE) {
      fail(TOO_DEEP);
      return 0;
    }
    value = parse_term(nesting - 1);
    if (token == NEGATE) {
      value = -value;
    } else if (status == FINE) {
      value -= parse_term(nesting - 1);
    }
  }
  return value;
}

signed char parse_formula(void) {
  signed char value = parse_term(MAX_NESTING);
  if (position < length) {
    fail(TRAILING);
  }
  return value;
}

// Reads the formula once, with a stack of the operands that are still owed.
enum status scan(signed char *sum) {
  signed char signs[MAX_TOKENS + 1] = {1};
  unsigned char depths[MAX_TOKENS + 1] = {0};
  signed char top = 0;
  for (int i = 0; i < MAX_TOKENS && i < length; i++) {
    if (top < 0) {
      return TRAILING;
    }
    if (tokens[i] == ONE || tokens[i] == TWO) {
      *sum += tokens[i] == ONE ? signs[top] : 2 * signs[top];
      top--;
      continue;
    }
    if (depths[top] == MAX_NESTING) {
      return TOO_DEEP;
    }
    depths[top]++;
    signs[top] = -signs[top];
    if (tokens[i] == SUBTRACT) {
      depths[top + 1] = depths[top];
      signs[top + 1] = -signs[top];
      top++;
    }
  }
  return top < 0 ? FINE : TRUNCATED;
}

int main(void) {
  signed char expected = 0;
  length = __VERIFIER_nondet_uchar() % (MAX_TOKENS + 1);
  for (int i = 0; i < MAX_TOKENS; i++) {
    tokens[i] = __VERIFIER_nondet_uchar() % 4;
  }

  signed char value = parse_formula();
  enum status verdict = scan(&expected);
  __VERIFIER_assert(status == verdict && position <= length);
  __VERIFIER_assert((status != FINE && status != TRAILING) || value == expected);
  return 0;
}
