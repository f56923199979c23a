// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, report)

// Debounces a push button, and tells clicks, double clicks and long presses apart.

#define SETTLE 2
#define LONG_PRESS 4
#define MAX_GAP 3
#define SAMPLES 13

enum phase { RESTING, FIRST_DOWN, FIRST_UP, AWAIT_RELEASE };
enum gesture { NO_GESTURE, CLICK, DOUBLE_CLICK, HOLD };

unsigned char level, unstable, deadline, reports, first_report, first_time;
enum phase phase;

// Tells whether the debounced level has changed.
int debounce(unsigned char raw) {
  int changed = 0;
  if (raw == level) {
    unstable = 0;
  } else {
    unstable++;
  }
  if (unstable >= SETTLE) {
    level = raw;
    unstable = 0;
    changed = 1;
  }
  return changed;
}

void report(enum gesture gesture, unsigned char time) {
  if (reports == 0) {
    first_report = gesture;
    first_time = time;
  }
  reports++;
}

void enter(enum phase next, unsigned char until) {
  phase = next;
  deadline = until;
}

void on_press(unsigned char now) {
  if (phase == FIRST_UP) {
    report(DOUBLE_CLICK, now);
    phase = AWAIT_RELEASE;
  } else {
    enter(FIRST_DOWN, now + LONG_PRESS);
  }
}

void on_release(unsigned char now) {
  if (phase == FIRST_DOWN) {
    enter(FIRST_UP, now + MAX_GAP);
  } else {
    phase = RESTING;
  }
}

void on_timeout(unsigned char now) {
  if (phase == FIRST_DOWN) {
    report(HOLD, now);
    phase = AWAIT_RELEASE;
  } else {
    report(CLICK, now);
    phase = RESTING;
  }
}

void sample(unsigned char raw, unsigned char now) {
  if ((phase == FIRST_DOWN || phase == FIRST_UP) && now == deadline) {
    on_timeout(raw);
  }
  if (debounce(raw)) {
    if (level) {
      on_press(now);
    } else {
      on_release(now);
    }
  }
}

int main(void) {
  unsigned char first = __VERIFIER_nondet_uchar() % 5;
  unsigned char gap = SETTLE + __VERIFIER_nondet_uchar() % 2;
  unsigned char second = __VERIFIER_nondet_uchar() % 3;
  unsigned char again = first + gap;

  for (unsigned char now = 0; now < SAMPLES; now++) {
    unsigned char raw = 0;
    if (now < first || (now >= again && now < again + second)) {
      raw = 1;
    }
    sample(raw, now);
  }

  __VERIFIER_assert(level == 0 && unstable == 0);
  __VERIFIER_assert(phase == (second >= SETTLE && again + second + MAX_GAP + SETTLE > SAMPLES
                              ? FIRST_UP : RESTING));
  if (first < SETTLE) {
    __VERIFIER_assert(reports == (second >= SETTLE));
    __VERIFIER_assert(first_report == (second >= SETTLE ? CLICK : NO_GESTURE));
  } else if (first >= LONG_PRESS) {
    __VERIFIER_assert(first_report == HOLD && first_time == SETTLE - 1 + LONG_PRESS);
  } else if (second >= SETTLE && gap < MAX_GAP) {
    __VERIFIER_assert(reports == 1 && first_report == DOUBLE_CLICK);
    __VERIFIER_assert(first_time == again + SETTLE - 1);
  } else {
    __VERIFIER_assert(reports == 1 + (second >= SETTLE) && first_report == CLICK);
    __VERIFIER_assert(first_time == first + SETTLE - 1 + MAX_GAP);
  }
  return 0;
}
