// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// Draws a line with Bresenham's algorithm: an unbroken chain of the pixels nearest to the ideal.

#define MAX_PIXELS 4

signed char pixel_x[MAX_PIXELS], pixel_y[MAX_PIXELS];
int pixels;

int absolute(int value) {
  if (value < 0) {
    value = -value;
  }
  return value;
}

int direction(int delta) {
  int step = 0;
  if (delta > 0) {
    step = 1;
  } else if (delta < 0) {
    step = -1;
  }
  return step;
}

void plot(int x, int y) {
  pixel_x[pixels] = x;
  pixel_y[pixels] = y;
  pixels++;
}

void draw_straight(int x, int y, int step_x, int step_y, int length) {
  for (int i = 0; i < MAX_PIXELS && i <= length; i++) {
    plot(x, y);
    x += step_x;
    y += step_y;
  }
}

void draw_line(int x, int y, int end_x, int end_y) {
  int width;
  int height = absolute(end_y - y);
  int step_x = direction(end_x - x);
  int step_y = direction(end_y - y);
  if (width == 0 || height == 0) {
    draw_straight(x, y, step_x, step_y, width + height);
    return;
  }
  signed char error = width - height;
  for (int i = 1; i < MAX_PIXELS && (x != end_x || y != end_y); i++) {
    plot(x, y);
    int doubled = 2 * error;
    if (doubled > -height) {
      error -= height;
      x += step_x;
    }
    if (doubled < width) {
      error += width;
      y += step_y;
    }
  }
  plot(x, y);
}

int main(void) {
  int x0 = __VERIFIER_nondet_uchar() % MAX_PIXELS;
  int y0 = __VERIFIER_nondet_uchar() % MAX_PIXELS;
  int x1 = __VERIFIER_nondet_uchar() % MAX_PIXELS;
  int y1 = __VERIFIER_nondet_uchar() % MAX_PIXELS;
  draw_line(x0, y0, x1, y1);

  int dx = x1 - x0;
  int dy = y1 - y0;
  int major = absolute(dx) > absolute(dy) ? absolute(dx) : absolute(dy);
  __VERIFIER_assert(pixels == major + 1);
  __VERIFIER_assert(pixel_x[0] == x0 && pixel_y[0] == y0);
  __VERIFIER_assert(pixel_x[major] == x1 && pixel_y[major] == y1);
  for (int i = 1; i < MAX_PIXELS && i < pixels; i++) {
    __VERIFIER_assert(absolute(pixel_x[i] - pixel_x[i - 1]) <= 1);
    __VERIFIER_assert(absolute(pixel_y[i] - pixel_y[i - 1]) <= 1);
    __VERIFIER_assert(2 * absolute((pixel_x[i] - x0) * dy - (pixel_y[i] - y0) * dx) <= major);
  }
  return 0;
}
