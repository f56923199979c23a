// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, expected_halves)

// Converts a raw sensor reading through a piecewise-linear calibration curve, and back again.

#define POINTS 4
#define LAST 3

enum range { IN_RANGE, UNDER_RANGE, OVER_RANGE };

const float raw_points[POINTS] = {2.0f, 6.0f, 14.0f, 26.0f};
const float true_points[POINTS] = {-4.0f, 4.0f, 8.0f, 20.0f};
enum range range;
int rejected;

int find_segment(const float *points, float value) {
  int segment = 0;
  for (int i = 1; i < LAST; i++) {
    if (value >= points[i]) {
      segment = i;
    }
  }
  return segment;
}

// The curve only has slopes that are exact in binary.
float scale(float offset, float run, float rise) {
  if (rise > run) {
    offset *= 2.0f;
  } else if (rise < run) {
    offset *= 0.5f;
  }
  return offset;
}

void reject(enum range reason) {
  range = reason;
  rejected++;
}

float convert(const float *from, const float *to, float value) {
  range = IN_RANGE;
  if (value < from[0]) {
    reject(UNDER_RANGE);
    return to[0];
  }
  if (value > from[LAST]) {
    return to[LAST];
  }
  int segment = find_segment(from, value);
  float result = to[0];
  for (int i = 0; i < LAST; i++) {
    float run = from[i + 1] - from[i];
    float rise = to[i + 1] - to[i];
    if (i == segment) {
      result = to[i] + scale(value - from[i], run, rise);
    }
  }
  return result;
}

int expected_halves(int raw) {
  return raw < 2 ? -8 : raw < 6 ? 4 * raw - 16 : raw < 14 ? raw + 2 : raw < 26 ? 2 * raw - 12 : 40;
}

int main(void) {
  int counts = __VERIFIER_nondet_uchar() % 32;
  int verifying = __VERIFIER_nondet_uchar() % 2;
  float raw = counts;
  float measured = convert(raw_points, true_points, raw);
  __VERIFIER_assert(measured * 2.0f == expected_halves(counts));
  __VERIFIER_assert(range == (counts < 2 ? UNDER_RANGE : counts > 26 ? OVER_RANGE : IN_RANGE));

  if (verifying || range != IN_RANGE) {
    raw = convert(true_points, raw_points, measured);
    __VERIFIER_assert(range == IN_RANGE);
  }
  __VERIFIER_assert(raw == (counts < 2 ? 2 : counts > 26 ? 26 : counts));
  __VERIFIER_assert(rejected == (counts < 2 || counts > 26));
  return 0;
}
