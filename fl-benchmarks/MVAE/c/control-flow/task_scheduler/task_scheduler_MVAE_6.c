// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, check_choice)

// A preemptive scheduler: the most urgent ready task runs, and equals take turns by time slice.

#define TASKS 3
#define SLICE 2
#define NOBODY (-1)
#define TICKS 4

enum status { FINISHED, READY, RUNNING, SLEEPING };

signed char status[TASKS], priority[TASKS], work_left[TASKS], wake_time[TASKS];
signed char current = NOBODY;
signed char last_run, slice_used, idle_ticks;

void spawn(int task, int level, int work) {
  priority[task] = level;
  work_left[task] = work;
  status[task] = READY;
}

void release_cpu(enum status next) {
  status[current] = next;
  last_run = current;
  current = NOBODY;
  slice_used = 0;
}

void sleep_until(int time) {
  wake_time[current] = time;
  release_cpu(SLEEPING);
}

void wake_sleepers(int now) {
  for (int task = 0; task < TASKS; task++) {
    if (status[task] == SLEEPING && wake_time[task] <= now) {
      status[task] = READY;
    }
  }
}

// The most urgent ready task, searching in a circle.
int best_ready(int first) {
  int best = NOBODY;
  int task = first;
  for (int seen = 0; seen < TASKS; seen++) {
    if (task >= TASKS) {
      task = 0;
    }
    if (status[task] == READY && (best == NOBODY || priority[task] > priority[best])) {
      best = task;
    }
    task++;
  }
  return best;
}

void schedule(void) {
  int start = current == NOBODY ? last_run : current;
  int rival = best_ready(start + 1);
  if (rival == NOBODY) {
    return;
  }
  if (current != NOBODY) {
    int margin = priority[rival] - priority[current];
    if (margin < 0 || (margin == 0 && slice_used < SLICE)) {
      return;
    }
    release_cpu(READY);
  }
  status[rival] = RUNNING;
}

void run(int now, int nap) {
  work_left[current] -= 1;
  slice_used += 1;
  if (work_left[current] == 0) {
    release_cpu(FINISHED);
  } else if (nap) {
    sleep_until(now + 2);
  }
}

void spend_tick(int now, int nap) {
  if (current == NOBODY) {
    idle_ticks++;
  } else {
    run(now, nap);
  }
}

void check_choice(int task, int previous, int streak, int napper) {
  __VERIFIER_assert((status[task] == RUNNING) == (task == current));
  __VERIFIER_assert((status[task] == SLEEPING) == (task == napper));
  __VERIFIER_assert((status[task] == FINISHED) == (work_left[task] == 0));
  if (status[task] == READY) {
    __VERIFIER_assert(current != NOBODY && priority[task] <= priority[current]);
    __VERIFIER_assert(priority[task] < priority[current] || current != previous || streak < SLICE);
    __VERIFIER_assert(task != previous || priority[task] < priority[current] || streak >= SLICE);
  }
}

int main(void) {
  int ticks = __VERIFIER_nondet_uchar() % (TICKS + 1);
  signed char demand = 0;
  signed char previous = NOBODY;
  signed char napper = NOBODY;
  signed char streak = 0;
  for (int task = 0; task < TASKS; task++) {
    int work = __VERIFIER_nondet_uchar() % 4;
    int level = __VERIFIER_nondet_uchar() % 2;
    if (work > 0) {
      spawn(task, level, work);
      demand += work;
      __VERIFIER_assert(priority[task] == level && work_left[task] == work);
    }
  }

  for (int now = 0; now < TICKS && now < ticks; now++) {
    int nap = __VERIFIER_nondet_uchar() % 4 == 1;
    wake_sleepers(now);
    schedule();
    for (int task = 0; task < TASKS; task++) {
      check_choice(task, previous, streak, napper);
    }
    streak = current == previous ? streak + 1 : 1;
    previous = current;
    napper = NOBODY;
    spend_tick(now, nap);
    if (previous != NOBODY && nap && work_left[previous] > 0) {
      napper = previous;
    }
  }
  __VERIFIER_assert(work_left[0] + work_left[1] + work_left[2] + ticks - idle_ticks == demand);
  return 0;
}
