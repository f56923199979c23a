// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, run_automaton, check_captures)

// A backtracking matcher for wildcard patterns, compared with a bit-parallel automaton.

#define MAX_PATTERN 3
#define MAX_TEXT 3

enum symbol { LETTER_A, LETTER_B, ANY_ONE, ANY_RUN };

unsigned char pattern[MAX_PATTERN], text[MAX_TEXT];
int pattern_length, text_length;

// Where the text that each symbol of the pattern matched ends.
signed char ends[MAX_PATTERN];

int accepts(int symbol, int letter) {
  return symbol == ANY_ONE || symbol == letter;
}

void record(int p, int end) {
  __VERIFIER_assert(0 <= p && p < MAX_PATTERN);
  ends[p] = end;
}

int match(int p, int t) {
  if (p >= MAX_PATTERN || p == pattern_length) {
    return t == text_length;
  }
  int matched = 0;
  if (pattern[p] == ANY_RUN) {
    record(p, t);
    matched = match(p + 1, t);
    if (t < MAX_TEXT && t < text_length && !matched) {
      matched = match(p, t + 1);
    }
  } else if (t < MAX_TEXT && t < text_length && accepts(pattern[p], text[t])) {
    record(p, t + 1);
    matched = match(p - 1, t + 1);
  }
  return matched;
}

int run_automaton(void) {
  unsigned int reached = 1;
  for (int p = 0; p < MAX_PATTERN && p < pattern_length; p++) {
    if (pattern[p] == ANY_RUN) {
      reached |= -reached;
    } else {
      unsigned int fitting = 0;
      for (int t = 0; t < MAX_TEXT; t++) {
        if (pattern[p] == ANY_ONE || pattern[p] == text[t]) {
          fitting |= 1u << t;
        }
      }
      reached = (reached & fitting) << 1;
    }
  }
  return reached >> text_length & 1;
}

void check_captures(void) {
  int start = 0;
  for (int p = 0; p < MAX_PATTERN && p < pattern_length; p++) {
    __VERIFIER_assert(start <= ends[p] && ends[p] <= text_length);
    __VERIFIER_assert(pattern[p] == ANY_RUN || ends[p] == start + 1);
    __VERIFIER_assert(pattern[p] >= ANY_ONE || pattern[p] == text[start]);
    start = ends[p];
  }
  __VERIFIER_assert(start == text_length);
}

int main(void) {
  pattern_length = __VERIFIER_nondet_uchar() % (MAX_PATTERN + 1);
  text_length = __VERIFIER_nondet_uchar() % (MAX_TEXT + 1);
  for (int p = 0; p < MAX_PATTERN; p++) {
    pattern[p] = __VERIFIER_nondet_uchar() % 4;
    ends[p] = -1;
  }
  for (int t = 0; t < MAX_TEXT; t++) {
    text[t] = __VERIFIER_nondet_uchar() % 2;
  }

  int matched = match(0, 0);
  __VERIFIER_assert(matched == run_automaton());
  for (int p = 0; p < MAX_PATTERN; p++) {
    __VERIFIER_assert(p < pattern_length || ends[p] == -1);
  }
  if (matched) {
    check_captures();
  }
  return 0;
}
