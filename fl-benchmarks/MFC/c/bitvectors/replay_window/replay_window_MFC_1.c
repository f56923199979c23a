// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// An anti-replay filter: a ring of bitmap blocks remembers which recent sequence numbers have
// been accepted.

#define BLOCK_BITS 4
#define BLOCKS 2
#define WINDOW 5
#define NUMBERS 16
#define PACKETS 4

enum verdict { FRESH, REPLAYED, TOO_OLD, FORGED };

unsigned char ring[BLOCKS];
unsigned char highest, started, dropped;

unsigned char *block_of(unsigned char number) {
  return &ring[number / BLOCK_BITS % BLOCKS];
}

unsigned char bit_of(unsigned char number) {
  return 1u << number % BLOCK_BITS;
}

void clear_blocks(unsigned char first, unsigned char count) {
  for (unsigned char i = 0; i < BLOCKS && i < count; i++) {
    ring[(first + i) % BLOCKS] = 0;
  }
}

void slide_to(unsigned char number) {
  unsigned char old_block = highest / BLOCK_BITS;
  unsigned char new_block = number / BLOCK_BITS;
  highest = number;
}

enum verdict screen(unsigned char number) {
  enum verdict verdict = FRESH;
  if (started && number <= highest) {
    if (highest - number >= WINDOW) {
      verdict = TOO_OLD;
    } else if (*block_of(number) & bit_of(number)) {
      verdict = REPLAYED;
    }
  }
  return verdict;
}

void accept(unsigned char number) {
  if (number > highest) {
    slide_to(number);
  }
  *block_of(number) |= bit_of(number);
  started = 1;
}

// Only an authentic packet may move the window.
enum verdict receive(unsigned char number, unsigned char authentic) {
  enum verdict verdict = screen(number);
  if (verdict == FRESH && !authentic) {
    verdict = FORGED;
  }
  if (verdict == FRESH) {
    accept(number);
  } else {
    dropped++;
  }
  return verdict;
}

int main(void) {
  unsigned long history = 0;
  int packets = __VERIFIER_nondet_uchar() % (PACKETS + 1);
  int accepted = 0;

  for (int i = 0; i < PACKETS && i < packets; i++) {
    unsigned char number = __VERIFIER_nondet_uchar() % NUMBERS;
    unsigned char authentic = __VERIFIER_nondet_uchar() % 8 != 7;
    enum verdict verdict = receive(number, authentic);
    if (history >> (number + WINDOW) != 0) {
      __VERIFIER_assert(verdict == TOO_OLD);
    } else if (history >> number & 1) {
      __VERIFIER_assert(verdict == REPLAYED);
    } else {
      __VERIFIER_assert(verdict == (authentic ? FRESH : FORGED));
    }
    if (verdict == FRESH) {
      history |= 1ul << number;
      accepted++;
    }
    __VERIFIER_assert(highest < NUMBERS && history >> highest == started);
  }

  unsigned char probe = __VERIFIER_nondet_uchar() % WINDOW;
  __VERIFIER_assert(probe > highest
                    || (screen(highest - probe) == REPLAYED) == (history >> (highest - probe) & 1));
  __VERIFIER_assert(accepted + dropped == packets);
  return 0;
}
