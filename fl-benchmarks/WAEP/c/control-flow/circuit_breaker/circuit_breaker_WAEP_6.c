// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// A gateway that limits its request rate with a token bucket, and shields a failing backend
// with a circuit breaker.

#define BURST 2
#define THRESHOLD 2
#define COOL_DOWN 2
#define REQUESTS 5

enum circuit { CLOSED, OPEN, HALF_OPEN };
enum outcome { SERVED, FAILED, THROTTLED, REJECTED };

struct bucket {
  short tokens;
  short refilled_at;
};

struct breaker {
  enum circuit circuit;
  short failures;
  short retry_at;
};

struct bucket bucket = {BURST, 0};
struct breaker breaker;

void add_tokens(short amount) {
  bucket.tokens += amount;
  if (bucket.tokens > BURST) {
    bucket.tokens = BURST;
  }
}

int take_token(short now) {
  add_tokens(now - bucket.refilled_at);
  bucket.refilled_at = now;
  if (bucket.tokens == 0) {
    return 0;
  }
  bucket.tokens--;
  return 1;
}

void trip(short until) {
  breaker.circuit = OPEN;
  breaker.retry_at = until;
  breaker.failures = 0;
}

int may_call(short now) {
  if (breaker.circuit == OPEN && now >= breaker.retry_at) {
    breaker.circuit = HALF_OPEN;
  }
  return breaker.circuit != OPEN;
}

void record_failure(short now) {
  breaker.failures++;
  if (breaker.circuit == HALF_OPEN || breaker.failures >= THRESHOLD) {
    trip(now * COOL_DOWN);
  }
}

void record_success(void) {
  breaker.failures = 0;
  breaker.circuit = CLOSED;
}

enum outcome handle(short now, short healthy) {
  enum outcome outcome = SERVED;
  if (!take_token(now)) {
    return THROTTLED;
  }
  if (!may_call(now)) {
    add_tokens(1);
    return REJECTED;
  }
  if (healthy) {
    record_success();
  } else {
    record_failure(now);
    outcome = FAILED;
  }
  return outcome;
}

int main(void) {
  short now = 0;
  short drained_at = 0;
  short failed_at = 0;
  short streak = 0;

  for (int request = 0; request < REQUESTS; request++) {
    short pause = __VERIFIER_nondet_uchar() % 4;
    short healthy = __VERIFIER_nondet_uchar() % 2;
    if (pause > 1) {
      now += pause - 1;
    }
    enum outcome outcome = handle(now, healthy);

    __VERIFIER_assert((outcome == THROTTLED) == (drained_at - now >= BURST));
    __VERIFIER_assert(outcome == THROTTLED || (outcome == REJECTED)
                      == (streak >= THRESHOLD && now - failed_at < COOL_DOWN));
    if (outcome == SERVED || outcome == FAILED) {
      __VERIFIER_assert((outcome == SERVED) == healthy);
      drained_at = (drained_at > now ? drained_at : now) + 1;
      streak = healthy ? 0 : streak + 1;
      failed_at = now;
    }
    __VERIFIER_assert((breaker.circuit == CLOSED) == (streak < THRESHOLD));
    __VERIFIER_assert(breaker.failures == (streak < THRESHOLD ? streak : 0));
  }
  return 0;
}
