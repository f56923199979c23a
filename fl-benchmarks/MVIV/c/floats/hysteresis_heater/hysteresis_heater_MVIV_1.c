// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// A heater with hysteresis. It smooths its sensor, and shuts off when a reading is implausible.

#define SAMPLES 3
#define SETPOINT 20.0f
#define HYSTERESIS 1.0f
#define SENSOR_MIN 5.0f
#define SENSOR_MAX 40.0f

const float readings[] = {-40.0f, 16.0f, 17.0f, 18.0f, 20.0f, 22.0f, 24.0f, 85.0f};
const unsigned char reading_quarters[] = {0, 64, 68, 72, 80, 88, 96, 0};
float filtered;
int primed, heating, ignitions, alarm_raised;

void switch_heater(int on) {
  if (on && !heating) {
    ignitions++;
  }
  heating = on;
}

void smooth(float reading) {
  if (primed) {
    filtered = (filtered + reading) * 0.5f;
  } else {
    filtered = reading;
    primed = 1;
  }
}

void regulate(float low, float high) {
  int wanted;
  if (filtered < low) {
    wanted = 1;
  }
  if (filtered > high) {
    wanted = 0;
  }
  switch_heater(wanted);
}

void fail_safe(void) {
  switch_heater(0);
  primed = 0;
  alarm_raised = 1;
}

void sample(float reading) {
  if (reading < SENSOR_MIN || reading > SENSOR_MAX) {
    fail_safe();
    return;
  }
  alarm_raised = 0;
  smooth(reading);
  regulate(SETPOINT - HYSTERESIS, SETPOINT + HYSTERESIS);
}

int main(void) {
  unsigned char quarters = 0;
  int starts = 0;
  for (int i = 0; i < SAMPLES; i++) {
    int choice = __VERIFIER_nondet_uchar() % 8;
    int was_heating = heating;
    sample(readings[choice]);

    int fresh = reading_quarters[choice];
    quarters = fresh && quarters ? (quarters + fresh) >> 1 : fresh;
    starts += heating && !was_heating;
    __VERIFIER_assert(alarm_raised == (fresh == 0));
    __VERIFIER_assert(heating == (fresh && (quarters < 76 || (was_heating && quarters <= 84))));
  }
  __VERIFIER_assert(alarm_raised || filtered * 4.0f == quarters);
  __VERIFIER_assert(ignitions == starts);
  return 0;
}
