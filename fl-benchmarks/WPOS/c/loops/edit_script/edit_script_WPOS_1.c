// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// Levenshtein distance by dynamic programming, and an edit script of just that cost.

#define MAX_LENGTH 3

unsigned char source[MAX_LENGTH], target[MAX_LENGTH], rebuilt[MAX_LENGTH];
unsigned char cost[MAX_LENGTH + 1][MAX_LENGTH + 1];
unsigned char insertions, deletions, substitutions;

unsigned char smaller(unsigned char a, unsigned char b) {
  if (a < b) {
    return a;
  }
  return b;
}

void fill_cell(int row, int column) {
  if (row == 0 || column == 0) {
    cost[row][column] = row + column;
    return;
  }
  unsigned char penalty = 0;
  if (source[row - 1] != target[column - 1]) {
    penalty = 1;
  }
  unsigned char gap = smaller(cost[row - 1][column], cost[row][column - 1]);
  cost[row][column] = smaller(gap + 1, cost[row - 1][column - 1] + penalty);
}

void fill_table(void) {
  for (int row = 0; row <= MAX_LENGTH; row++) {
    for (int column = 0; column <= MAX_LENGTH; column++) {
      fill_cell(row, column);
    }
  }
}

void write_letter(int position, int letter) {
  rebuilt[position] = letter;
}

// Walks a cheapest path backwards, and applies its edits to the source.
void trace_back(int row, int column) {
  for (int step = 0; step <= MAX_LENGTH && (row > 0 || column > 0); step++) {
    unsigned char here = cost[row][column];
    if (row > 0 && column > 0 && source[row - 1] == target[column - 1]) {
      row--;
      write_letter(column, source[row]);
      column--;
    } else if (row > 0 && column > 0 && here == cost[row - 1][column - 1] + 1) {
      write_letter(column - 1, target[column - 1]);
      substitutions++;
      row--;
      column--;
    } else if (row > 0 && here == cost[row - 1][column] + 1) {
      deletions++;
      row--;
    } else {
      column--;
      write_letter(column, target[column]);
      insertions++;
    }
  }
}

int main(void) {
  int source_length = __VERIFIER_nondet_uchar() % (MAX_LENGTH + 1);
  int target_length = __VERIFIER_nondet_uchar() % (MAX_LENGTH + 1);
  unsigned char in_place = 0;
  for (int i = 0; i < MAX_LENGTH; i++) {
    source[i] = __VERIFIER_nondet_uchar() % 2 + 'a';
    target[i] = __VERIFIER_nondet_uchar() % 2 + 'a';
    if (i < source_length && i < target_length) {
      in_place += source[i] != target[i];
    } else {
      in_place += i < source_length || i < target_length;
    }
  }
  fill_table();
  trace_back(source_length, target_length);

  int distance = cost[source_length][target_length];
  __VERIFIER_assert(distance == insertions + deletions + substitutions);
  __VERIFIER_assert(source_length + insertions - deletions == target_length);
  __VERIFIER_assert(distance <= in_place && (distance == 0) == (in_place == 0));
  for (int i = 0; i < MAX_LENGTH; i++) {
    __VERIFIER_assert(rebuilt[i] == (i < target_length ? target[i] : 0));
  }
  return 0;
}
