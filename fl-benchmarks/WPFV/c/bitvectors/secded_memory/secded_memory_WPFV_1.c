// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// A memory cell protected by an extended Hamming code: one flipped bit is corrected, and two
// are detected. Bit 0 of a word is the overall parity.

#define CHECK_BITS 3
#define DATA_BITS 4
#define WORD_BITS 8

enum health { INTACT, CORRECTED, UNREADABLE };

const unsigned char coverage[CHECK_BITS] = {0xAA, 0xCC, 0xF0};

unsigned char cell;
int corrections, poisoned;

unsigned parity(unsigned bits) {
  bits ^= bits >> 4;
  bits ^= bits >> 2;
  bits ^= bits >> 1;
  return bits & 1;
}

void flip(unsigned position) {
  __VERIFIER_assert(position < WORD_BITS);
  cell ^= 1u << position;
}

unsigned next_data_position(unsigned candidate) {
  if ((candidate & (candidate - 1)) == 0) {
    candidate++;
  }
  return candidate;
}

unsigned syndrome(void) {
  unsigned sum = 0;
  for (unsigned check = 0; check < CHECK_BITS; check++) {
    sum |= parity(cell & coverage[check]) << check;
  }
  return sum;
}

void write_cell(unsigned data) {
  unsigned position = 2;
  cell = 0;
  poisoned = 0;
  for (unsigned bit = 0; bit < DATA_BITS; bit++) {
    position = next_data_position(position + 1);
    if (data >> bit & 1) {
      flip(bit);
    }
  }
  unsigned odd_checks = syndrome();
  for (unsigned check = 0; check < CHECK_BITS; check++) {
    if (odd_checks >> check & 1) {
      flip(1u << check);
    }
  }
  if (parity(cell)) {
    flip(0);
  }
}

enum health scrub(void) {
  enum health health = INTACT;
  unsigned position = syndrome();
  unsigned odd = parity(cell);
  if (poisoned || (position != 0 && !odd)) {
    poisoned = 1;
    health = UNREADABLE;
  } else if (odd) {
    flip(position);
    corrections++;
    health = CORRECTED;
  }
  return health;
}

unsigned read_cell(void) {
  unsigned data = cell >> 3 & 1;
  data |= cell >> 4 & 0x0E;
  return data;
}

int main(void) {
  int repairs = 0;
  int lost = 0;
  unsigned data = 0;

  for (int round = 0; round < 2; round++) {
    int rewrite = __VERIFIER_nondet_uchar() % 2;
    int strikes = __VERIFIER_nondet_uchar() % 3;
    unsigned target = __VERIFIER_nondet_uchar() % WORD_BITS;
    if (rewrite) {
      data = __VERIFIER_nondet_uchar() % 16;
      write_cell(data);
      lost = 0;
    }
    unsigned char written = cell;
    if (strikes > 0) {
      flip(target);
    }
    if (strikes > 1) {
      unsigned distance = 1 + __VERIFIER_nondet_uchar() % (WORD_BITS - 1);
      flip((target + distance) % WORD_BITS);
      lost = 1;
    }
    enum health health = scrub();

    repairs += !lost && strikes == 1;
    __VERIFIER_assert(health == (lost ? UNREADABLE : strikes ? CORRECTED : INTACT));
    __VERIFIER_assert(lost || (cell == written && read_cell() == data));
    __VERIFIER_assert(corrections == repairs && poisoned == lost);
  }
  return 0;
}
