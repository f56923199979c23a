// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, occurs_at)

// Knuth-Morris-Pratt search, which reports the same matches as a comparison at every offset.

#define MAX_PATTERN 3
#define MAX_TEXT 5

unsigned char pattern[MAX_PATTERN], text[MAX_TEXT];
unsigned char border[MAX_PATTERN + 1];
int pattern_length, text_length;
int match_count, first_match = -1;
unsigned match_set;

// The length of the matched prefix after one more letter.
int advance(int matched, int letter) {
  for (int tries = 1; tries < MAX_PATTERN; tries++) {
    if (matched > 0 && pattern[matched] != letter) {
      matched = border[matched];
    }
  }
  if (pattern[matched] == letter) {
    matched++;
  }
  return matched;
}

void find_borders(void) {
  int matched = 0;
  for (int i = 1; i < MAX_PATTERN && i < pattern_length; i++) {
    matched = advance(matched, pattern[i]);
    border[i + 1] = matched;
  }
}

void report(int offset) {
  first_match = offset;
  match_set |= 1u << offset;
  match_count++;
}

void search(int overlapping) {
  int matched = 0;
  find_borders();
  for (int i = 0; i < MAX_TEXT && i < text_length; i++) {
    matched = advance(matched, text[i]);
    if (matched == pattern_length) {
      report(i + 1 - pattern_length);
      if (overlapping) {
        matched = border[matched];
      } else {
        matched = 0;
      }
    }
  }
}

int occurs_at(int offset) {
  int same = offset + pattern_length <= text_length;
  for (int i = 0; i < MAX_PATTERN; i++) {
    same = same && (i >= pattern_length || text[offset + i] == pattern[i]);
  }
  return same;
}

int main(void) {
  int overlapping = __VERIFIER_nondet_uchar() % 2;
  pattern_length = __VERIFIER_nondet_uchar() % MAX_PATTERN + 1;
  text_length = __VERIFIER_nondet_uchar() % (MAX_TEXT + 1);
  for (int i = 0; i < MAX_PATTERN; i++) {
    pattern[i] = __VERIFIER_nondet_uchar() % 2;
  }
  for (int i = 0; i < MAX_TEXT; i++) {
    text[i] = __VERIFIER_nondet_uchar() % 2;
  }
  search(overlapping);

  int free_from = 0;
  int seen = 0;
  for (int offset = 0; offset < MAX_TEXT; offset++) {
    int expected = offset >= free_from && occurs_at(offset);
    __VERIFIER_assert((int)(match_set >> offset & 1) == expected);
    __VERIFIER_assert((first_match == offset) == (expected && seen == 0));
    seen += expected;
    if (expected && !overlapping) {
      free_from = offset + pattern_length;
    }
  }
  __VERIFIER_assert(match_count == seen);
  return 0;
}
