// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// A ring buffer of log records that evicts the oldest one when full, beside a plain array model.

#define CAPACITY 3
#define STEPS 4

enum operation { APPEND, TAKE, RETRACT, APPEND_URGENT };

struct ring {
  unsigned char slots[CAPACITY];
  int head;
  int count;
  int evicted;
  int overrun;
};

struct ring ring;
unsigned char model[2 * STEPS + 1];
int first = STEPS, last = STEPS, lost, lost_since_take;

int wrap(int position) {
  if (position < 0) {
    return position + CAPACITY;
  }
  if (position >= CAPACITY) {
    position -= CAPACITY;
  }
  return position;
}

void drop_oldest(void) {
  ring.head = wrap(ring.head - 1);
  ring.count--;
}

void append(int record) {
  if (ring.count == CAPACITY) {
    drop_oldest();
    ring.evicted++;
    ring.overrun = 1;
  }
  int tail = wrap(ring.head + ring.count);
  ring.slots[tail] = record;
  ring.count++;
}

void prepend(int record) {
  ring.head = wrap(ring.head - 1);
  ring.slots[ring.head] = record;
  ring.count++;
}

int take(void) {
  int record = -1;
  if (ring.count > 0) {
    record = ring.slots[ring.head];
    drop_oldest();
    ring.overrun = 0;
  }
  return record;
}

// Withdraws the newest record, provided that it is the given one.
void retract(int record) {
  if (ring.count > 0 && ring.slots[wrap(ring.head + ring.count - 1)] == record) {
    ring.count--;
  }
}

int main(void) {
  for (int step = 0; step < STEPS; step++) {
    int operation = __VERIFIER_nondet_uchar() % 8;
    int record = __VERIFIER_nondet_uchar() % 4;
    if (operation == TAKE) {
      int taken = take();
      __VERIFIER_assert(taken == (first < last ? model[first] : -1));
      first += first < last;
      lost_since_take = 0;
    } else if (operation == RETRACT) {
      retract(record);
      last -= first < last && model[last - 1] == record;
    } else if (operation == APPEND_URGENT && ring.count < CAPACITY) {
      prepend(record);
      model[--first] = record;
    } else {
      append(record);
      model[last++] = record;
      if (last - first > CAPACITY) {
        first++;
        lost++;
        lost_since_take++;
      }
    }
  }

  __VERIFIER_assert(ring.count == last - first);
  __VERIFIER_assert(ring.evicted == lost);
  __VERIFIER_assert(ring.overrun == (lost_since_take > 0));
  for (int i = 0; i < CAPACITY; i++) {
    __VERIFIER_assert(first + i >= last || take() == model[first + i]);
  }
  return 0;
}
