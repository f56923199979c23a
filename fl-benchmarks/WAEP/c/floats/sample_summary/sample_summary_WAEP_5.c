// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// The minimum, maximum and median of a series of measurements in which some are missing.

#define MAX_SAMPLES 4
#define NO_READING -9999.0f

struct summary {
  float minimum, maximum, median;
  int valid;
};

const float scale[] = {-7.5f, -1.0f, -0.125f, 0.0f, 0.375f, 2.5f, 1000.0f, NO_READING};
float sorted[MAX_SAMPLES];
int count, missing;
struct summary summary;

void shift_up(int position) {
  sorted[position + 1] = sorted[position];
}

void insert(float value) {
  int position = count;
  for (int i = MAX_SAMPLES - 1; i > 0; i--) {
    if (i == position && sorted[i - 1] > value) {
      shift_up(i - 1);
      position--;
    }
  }
  sorted[position] = value;
  count++;
}

void record(float value) {
  if (value == NO_READING) {
    missing++;
  } else {
    insert(value);
  }
}

float median(int lower, int upper) {
  float chosen = sorted[lower];
  if (sorted[upper] < -chosen) {
    chosen = sorted[upper];
  }
  return chosen;
}

void summarize(void) {
  if (count == 0 || missing > count) {
    return;
  }
  summary.minimum = sorted[0];
  summary.maximum = sorted[count - 1];
  summary.median = median(count - 1, count / 2);
  summary.valid = 1;
}

int main(void) {
  float series[MAX_SAMPLES];
  int length = __VERIFIER_nondet_uchar() % (MAX_SAMPLES + 1);
  for (int i = 0; i < MAX_SAMPLES; i++) {
    series[i] = scale[__VERIFIER_nondet_uchar() % 8];
    if (i < length) {
      record(series[i]);
    }
  }
  summarize();

  unsigned char present = 0, below = 0, above = 0, seen = 0;
  for (int i = 0; i < MAX_SAMPLES; i++) {
    float value = i < length ? series[i] : NO_READING;
    int real = value != NO_READING;
    __VERIFIER_assert(!summary.valid || !real || value >= summary.minimum);
    __VERIFIER_assert(!summary.valid || value <= summary.maximum);
    present += real;
    below += real && value < summary.median;
    above += value > summary.median;
    seen |= (value == summary.minimum) | (value == summary.maximum) << 1 |
            (value == summary.median) << 2;
  }
  __VERIFIER_assert(summary.valid == (present > 0 && 2 * present >= length));
  __VERIFIER_assert(!summary.valid || (seen == 7 && 2 * below <= present && 2 * above <= present));
  return 0;
}
