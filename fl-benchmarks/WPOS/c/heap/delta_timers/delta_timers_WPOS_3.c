// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern void *malloc(unsigned int);
extern void free(void *);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// A timer queue in which each entry holds its delay relative to the entry before it.

#define TIMERS 3

struct timer {
  unsigned char id;
  unsigned char delta;
  struct timer *next;
};

struct timer *queue;
unsigned char fired_at[TIMERS];
unsigned char now;
int pending;

void arm(int id, int delay) {
  struct timer *before = 0;
  struct timer *after = queue;
  for (int i = 0; i < id && after != 0 && after->delta <= delay; i++) {
    delay -= after->delta;
    after = after->next;
    before = after;
  }
  struct timer *timer = malloc(sizeof(struct timer));
  timer->id = id;
  timer->delta = delay;
  timer->next = after;
  if (after != 0) {
    after->delta -= delay;
  }
  if (before == 0) {
    queue = timer;
  } else {
    before->next = timer;
  }
  pending++;
}

void fire_first(void) {
  struct timer *timer = queue;
  __VERIFIER_assert(timer->id < TIMERS && fired_at[timer->id] == 0);
  fired_at[timer->id] = now;
  queue = timer->next;
  pending--;
  free(timer);
}

// Lets time pass, and fires the timers that expire meanwhile.
void advance(int ticks) {
  for (int i = 0; i < TIMERS && queue != 0 && queue->delta <= ticks; i++) {
    ticks -= queue->delta;
    now += queue->delta;
    fire_first();
  }
  if (queue != 0) {
    queue->delta -= ticks;
  }
  now += ticks;
}

int main(void) {
  unsigned char deadline[TIMERS] = {0, 0, 0};
  int count = __VERIFIER_nondet_uchar() % 4;
  int end = __VERIFIER_nondet_uchar() % 8;
  int waiting = 0;

  for (int id = 0; id < TIMERS && id < count; id++) {
    int idle_ticks = __VERIFIER_nondet_uchar() % 4;
    arm(id, idle_ticks + 1);
    deadline[id] = idle_ticks + 1;
  }
  advance(end / 2);
  advance(end - now);

  __VERIFIER_assert(now == end);
  for (int id = 0; id < TIMERS; id++) {
    if (deadline[id] > end) {
      __VERIFIER_assert(fired_at[id] == 0);
      waiting++;
    } else {
      __VERIFIER_assert(fired_at[id] == deadline[id]);
    }
  }
  __VERIFIER_assert(pending == waiting && (queue == 0) == (waiting == 0));
  __VERIFIER_assert(queue == 0 || now + queue->delta == deadline[queue->id]);
  return 0;
}
