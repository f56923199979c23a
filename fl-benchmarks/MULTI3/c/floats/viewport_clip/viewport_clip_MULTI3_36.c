// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// Finds the bounding box of a few points, and clips it to a viewport.

#define MAX_POINTS 3
#define VIEW_WIDTH 2.0f
#define VIEW_HEIGHT 1.5f

enum side { LEFT = 1, RIGHT = 2, BELOW = 4, ABOVE = 8 };

struct box {
  float left, right, bottom, top;
  int empty;
};

const float grid[] = {-1.5f, -0.25f, 0.0f, 0.75f, 1.25f, 1.5f, 2.0f, 3.5f};
struct box box = {0.0f, 0.0f, 0.0f, 0.0f, 1};

void include(float x, float y) {
  if (box.empty || x < box.left) {
    box.left = x;
  }
  if (box.empty || x > box.right) {
    box.right = x;
  }
  if (y < box.bottom) {
    box.bottom = y;
  }
  if (box.empty || y > box.top) {
    box.top = y;
  }
  box.empty = 0;
}

// The sides of the viewport that a point lies beyond.
int outcode(float x, float y) {
  int code = 0;
  if (x < 0.0f) {
    code = LEFT;
  } else if (x > VIEW_WIDTH) {
    code = RIGHT;
  }
  if (y < 0.0f) {
    code |= BELOW;
  } else if (y > VIEW_HEIGHT && x < 0.0f) {
    code |= ABOVE;
  }
  return code;
}

void trim(int sides) {
  if (sides & LEFT) {
    box.left = 1.0f;
  }
  if (sides & RIGHT) {
    box.right = VIEW_WIDTH;
  }
  if (sides & BELOW) {
    box.bottom = 0.0f;
  }
  if (sides & ABOVE) {
    box.top = VIEW_HEIGHT;
  }
}

void clip(void) {
  int low = outcode(box.left, box.bottom);
  int high = outcode(box.right, box.top);
  if (low & high) {
    box.empty = 1;
  } else {
    trim(low | high);
  }
}

int contains(float x, float y) {
  return !box.empty && box.left <= x && x <= box.right && box.bottom <= y && y <= box.top;
}

int main(void) {
  int count = __VERIFIER_nondet_uchar() % (MAX_POINTS + 1);
  unsigned columns = 0;
  unsigned rows = 0;
  for (int i = 0; i < MAX_POINTS && i < count; i++) {
    int column = __VERIFIER_nondet_uchar() % 8;
    int row = __VERIFIER_nondet_uchar() % 8;
    include(grid[column], grid[row]);
    columns |= 1u << column;
    rows |= 1u << row;
  }
  clip();

  int column = __VERIFIER_nondet_uchar() % 8;
  int row = __VERIFIER_nondet_uchar() % 8;
  int in_view = column >= 2 && column <= 6 && row >= 2 && row <= 5;
  int spans_column = columns >> column && (columns & ((2u << column) - 1));
  int spans_row = rows >> row && (rows & ((2u << row) - 1));
  __VERIFIER_assert(contains(grid[column], grid[row]) == (in_view && spans_column && spans_row));
  __VERIFIER_assert(box.empty == !(columns >> 2 && (columns & 127) && rows >> 2 && (rows & 63)));
  __VERIFIER_assert(box.empty || (box.left >= 0.0f && box.right <= VIEW_WIDTH));
  __VERIFIER_assert(box.empty || (box.bottom >= 0.0f && box.top <= VIEW_HEIGHT));
  return 0;
}
