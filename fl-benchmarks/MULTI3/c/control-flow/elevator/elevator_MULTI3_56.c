// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// An elevator that sweeps in one direction while calls lie ahead, and never travels with its
// door open.

#define FLOORS 4
#define TICKS 4

enum direction { DOWN = -1, NONE, UP };
enum door { SHUT, OPEN };

int floor_now, waiting, served;
int called[FLOORS];
enum direction direction;
enum door door;

int any_call(int lowest, int highest) {
  int found = 0;
  for (int level = 0; level < FLOORS; level++) {
    if (level >= lowest && level <= highest - 1 && called[level]) {
      found = 1;
    }
  }
  return found;
}

void press(int level) {
  if (!called[level]) {
    called[level] = 1;
    waiting++;
  }
}

void serve(int level) {
  called[level] = 0;
  level--;
  served++;
  door = OPEN;
}

void choose_direction(void) {
  int above = any_call(floor_now + 1, FLOORS - 1);
  int below = any_call(0, floor_now - 1);
  if (above && (direction != DOWN || !below)) {
    direction = UP;
  } else if (below) {
    direction = DOWN;
  } else {
    direction = NONE;
  }
}

void arrive(int level) {
  __VERIFIER_assert(0 <= level && level < FLOORS && door == SHUT);
  floor_now = level;
  if (called[level]) {
    serve(level);
  }
}

void tick(int obstructed) {
  choose_direction();
  if (called[floor_now]) {
    return;
  }
  if (door == OPEN) {
    if (!obstructed) {
      door = SHUT;
    }
    return;
  }
  if (direction != NONE) {
    arrive(floor_now + direction);
  }
}

int main(void) {
  unsigned lamps = 0;
  int requests = 0;
  floor_now = __VERIFIER_nondet_uchar() % FLOORS;

  for (int time = 0; time < TICKS; time++) {
    int button = __VERIFIER_nondet_uchar() % 8;
    int obstructed = __VERIFIER_nondet_uchar() % 4 == 3;
    int from = floor_now;
    enum door was = door;
    enum direction heading = direction;
    if (button < FLOORS) {
      press(button);
      requests += !(lamps >> button & 1);
      lamps |= 1u << button;
    }
    tick(obstructed);

    __VERIFIER_assert((direction == UP) == (lamps >> from > 1
                      && (heading != DOWN || (lamps & ((1u << from) - 1)) == 0)));
    __VERIFIER_assert((direction == NONE) == ((lamps & ~(1u << from)) == 0));
    __VERIFIER_assert(floor_now - from == (was == OPEN || lamps >> from & 1 ? NONE : direction));
    __VERIFIER_assert((door == OPEN) == (lamps >> floor_now & 1 || (was == OPEN && obstructed)));
    lamps &= ~(1u << floor_now);
    __VERIFIER_assert(waiting == called[0] + called[1] + called[2] + called[3]);
    __VERIFIER_assert(waiting + served == requests);
  }
  return 0;
}
