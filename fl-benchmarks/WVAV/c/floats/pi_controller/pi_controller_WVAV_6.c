// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// A PI controller with a dead band and anti-windup, beside a model that counts in quarters.

#define STEPS 2
#define OUTPUT_MAX 2.0f
#define DEAD_BAND 1.0f
#define INTEGRAL_GAIN 0.25f

enum saturation { AT_MINIMUM = -1, UNSATURATED, AT_MAXIMUM };

struct controller {
  float integral;
  float output;
  enum saturation saturation;
};

const float errors[] = {-3.0f, -2.0f, -1.0f, 0.5f, 1.0f, 2.0f, 3.0f, 4.0f};
const signed char error_quarters[] = {-12, -8, -4, 0, 4, 8, 12, 16};
struct controller loop;

void reset(void) {
  loop.integral = 0.0f;
  loop.output = 2.0f;
  loop.saturation = UNSATURATED;
}

void drive(float demand) {
  loop.saturation = UNSATURATED;
  if (demand > OUTPUT_MAX) {
    demand = OUTPUT_MAX;
    loop.saturation = AT_MAXIMUM;
  } else if (demand < 0.0f) {
    demand = 0.0f;
    loop.saturation = AT_MINIMUM;
  }
  loop.output = demand;
}

void integrate(float error) {
  if (loop.saturation == AT_MAXIMUM && error > 0.0f) {
    return;
  }
  if (loop.saturation == AT_MINIMUM && error < 0.0f) {
    return;
  }
  loop.integral += error * INTEGRAL_GAIN;
}

void update(float error) {
  if (error > -DEAD_BAND && error < DEAD_BAND) {
    error = 0.0f;
  }
  integrate(error);
  drive(error + loop.integral);
}

int main(void) {
  signed char integral = 0;
  signed char demand = 0;
  for (int step = 0; step < STEPS; step++) {
    int reading = __VERIFIER_nondet_uchar() % 8;
    int enabled = __VERIFIER_nondet_uchar() % 4;
    if (enabled) {
      update(errors[reading]);
    } else {
      reset();
    }

    int error = error_quarters[reading];
    int held = (demand > 8 && error > 0) || (demand < 0 && error < 0);
    integral = enabled ? integral + (held ? 0 : error / 4) : 0;
    demand = enabled ? error + integral : 0;
  }

  __VERIFIER_assert(loop.integral * 4.0f == integral);
  __VERIFIER_assert(loop.output * 4.0f == (demand > 8 ? 8 : demand < 0 ? 0 : demand));
  __VERIFIER_assert(loop.saturation == (demand > 8) - (demand < 0));
  return 0;
}
