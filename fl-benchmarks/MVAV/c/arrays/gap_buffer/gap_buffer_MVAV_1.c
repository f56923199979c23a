// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, press_in_model)

// A line editor on a gap buffer. Its model packs the text on each side of the cursor in a word.

#define CAPACITY 4
#define KEYSTROKES 5

enum key { LEFT, RIGHT, BACKSPACE, DELETE };

unsigned char text[CAPACITY];
unsigned char gap_start, gap_end = CAPACITY;
int modified;
unsigned short before, after;

void copy_cell(int to, int from) {
  text[to] = text[from];
}

void move_left(void) {
  if (gap_start == 0) {
    return;
  }
  copy_cell(gap_end - 1, gap_start - 1);
  gap_start--;
  gap_end--;
}

void move_right(void) {
  if (gap_end < CAPACITY) {
    copy_cell(gap_start, gap_end);
    gap_start++;
    gap_end++;
  }
}

void insert(int letter) {
  if (gap_start < gap_end) {
    text[gap_start] = letter;
    gap_start++;
  }
}

void press(int key) {
  if (key == LEFT) {
    move_left();
  } else if (key == RIGHT) {
    move_right();
  } else if (key == BACKSPACE && gap_start > 0) {
    gap_start--;
  } else if (key == DELETE && gap_end < CAPACITY) {
    gap_end++;
  } else if (key > DELETE) {
    insert(key);
  }
}

void press_in_model(int key) {
  int room = gap_end - gap_start;
  if (key == LEFT && before != 0) {
    after = after << 4 | (before & 15);
  }
  if (key == LEFT || key == BACKSPACE) {
    before >>= 4;
  }
  if (key == RIGHT && after != 0) {
    before = before << 4 | (after & 15);
  }
  if (key == RIGHT || key == DELETE) {
    after >>= 4;
  }
  if (key > DELETE && room > 0) {
    before = before << 4 | key;
  }
}

int main(void) {
  int typed = 0;
  for (int i = 0; i < KEYSTROKES; i++) {
    int key = __VERIFIER_nondet_uchar() % 8;
    typed |= key > DELETE;
    press_in_model(key);
    press(key);
  }

  __VERIFIER_assert(gap_start <= gap_end && gap_end <= CAPACITY);
  __VERIFIER_assert(modified == typed);
  for (int i = 0; i < CAPACITY; i++) {
    __VERIFIER_assert((before >> 4 * i & 15) == (i < gap_start ? text[gap_start - 1 - i] : 0));
    __VERIFIER_assert((after >> 4 * i & 15) == (gap_end + i < CAPACITY ? text[gap_end + i] : 0));
  }
  return 0;
}
