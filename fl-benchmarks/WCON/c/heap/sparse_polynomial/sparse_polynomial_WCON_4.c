// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern void *malloc(unsigned int);
extern void free(void *);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// Polynomials over a prime field as lists of terms, the highest exponent first.

#define PRIME 3
#define EXPONENTS 4
#define TERMS 3

struct term {
  unsigned char coefficient;
  unsigned char exponent;
  struct term *next;
};

struct term *leading;
int terms;

void set_next(struct term *before, struct term *term) {
  if (before == 0) {
    leading = term;
  } else {
    before->next = term;
  }
}

void drop(struct term *before, struct term *term) {
  set_next(before, term->next);
  free(term);
  terms--;
}

void add_term(int coefficient, int exponent) {
  struct term *before = 0;
  struct term *term = leading;
  for (int i = 1; i < TERMS && term != 0 && term->exponent > exponent; i++) {
    before = term;
    term = term->next;
  }
  if (term != 0 && term->exponent == exponent) {
    term->coefficient = (term->coefficient + coefficient) % PRIME;
    if (term->coefficient == 0) {
      drop(before, term);
    }
    return;
  }
  struct term *fresh = malloc(sizeof(struct term));
  fresh->coefficient = coefficient;
  fresh->exponent = exponent;
  fresh->next = term;
  set_next(before, fresh);
  terms++;
}

void differentiate(void) {
  struct term *before = 0;
  struct term *term = leading;
  for (int i = 0; i < TERMS && term != 0; i++) {
    struct term *next = term->next;
    term->coefficient = term->coefficient * term->exponent % PRIME;
    if (term->coefficient == 1) {
      drop(before, term);
    } else {
      term->exponent--;
      before = term;
    }
    term = next;
  }
}

int main(void) {
  unsigned char dense[EXPONENTS + 1] = {0, 0, 0, 0, 0};
  int count = __VERIFIER_nondet_uchar() % 4;
  int derive = __VERIFIER_nondet_uchar() % 2;

  for (int i = 0; i < TERMS && i < count; i++) {
    int exponent = __VERIFIER_nondet_uchar() % EXPONENTS;
    int doubled = __VERIFIER_nondet_uchar() % 2;
    add_term(1 + doubled, exponent);
    dense[exponent] = (dense[exponent] + 1 + doubled) % PRIME;
  }
  if (derive) {
    differentiate();
    for (int exponent = 1; exponent <= EXPONENTS; exponent++) {
      dense[exponent - 1] = dense[exponent] * exponent % PRIME;
    }
  }

  struct term *term = leading;
  int seen = 0;
  for (int exponent = EXPONENTS - 1; exponent >= 0; exponent--) {
    if (dense[exponent] != 0) {
      __VERIFIER_assert(term != 0 && term->exponent == exponent);
      __VERIFIER_assert(term->coefficient == dense[exponent]);
      term = term->next;
      seen++;
    }
  }
  __VERIFIER_assert(term == 0 && seen == terms);
  return 0;
}
