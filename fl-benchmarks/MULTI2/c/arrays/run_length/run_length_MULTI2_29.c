// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// A run-length codec: decoding restores the input, and no two runs could have been one.

#define MAX_INPUT 5
#define MAX_RUN 3

struct run {
  unsigned char symbol;
  unsigned char length;
};

unsigned char input[MAX_INPUT], output[MAX_INPUT];
struct run runs[MAX_INPUT];
int run_count;
unsigned char pending_symbol, pending_length;

void emit(unsigned char symbol, unsigned char length) {
  runs[run_count].symbol = symbol;
  runs[run_count].length = length;
  run_count++;
}

void flush(void) {
  if (pending_length > 0) {
    emit(pending_symbol, pending_length);
    pending_length = 0;
  }
}

void feed(unsigned char symbol) {
  if (symbol != pending_symbol || pending_length == MAX_RUN) {
    flush();
    pending_symbol = symbol;
  }
  pending_length++;
}

void encode(int length) {
  for (int i = 0; i < length; i++) {
    feed(input[i]);
  }
  flush();
}

// Returns the number of symbols written.
int decode(void) {
  int written = 0;
  int current = 0;
  int used = 0;
  while (written < MAX_INPUT && current < run_count) {
    output[current] = runs[current].symbol;
    written++;
    if (used + 1 == runs[current].length) {
      current++;
      used = 0;
    } else {
      used++;
    }
  }
  return written;
}

// Random access to the encoded text.
int symbol_at(int position) {
  int symbol = MAX_INPUT;
  for (int i = 0; i < MAX_INPUT; i++) {
    if (i < run_count && position >= 0) {
      symbol = runs[i].symbol;
      position -= runs[i].length;
    }
  }
  return symbol;
}

int main(void) {
  int length = __VERIFIER_nondet_uchar() % (MAX_INPUT + 1);
  for (int i = 0; i < MAX_INPUT; i++) {
    input[i] = __VERIFIER_nondet_uchar() % 3;
  }
  encode(length);
  int restored = decode();
  int final_symbol = symbol_at(length - 1);

  __VERIFIER_assert(restored == length);
  __VERIFIER_assert(final_symbol == (length == 0 ? -1 : input[length - 1]));
  for (int i = 0; i < MAX_INPUT; i++) {
    __VERIFIER_assert(i >= length || output[i] == input[i]);
    __VERIFIER_assert(i >= run_count || (runs[i].length >= 1 && runs[i].length <= MAX_RUN));
  }
  for (int i = 1; i < MAX_INPUT; i++) {
    __VERIFIER_assert(i >= run_count || runs[i - 1].symbol != runs[i].symbol ||
                      runs[i - 1].length == MAX_RUN);
  }
  return 0;
}
