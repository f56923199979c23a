// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, count_of, check_lock)

// A readers-writer lock that serves blocked clients in order of arrival.

#define CLIENTS 3
#define STEPS 5

enum mode { FREE, SHARED, EXCLUSIVE };

unsigned char held[CLIENTS], wanted[CLIENTS], queue[CLIENTS];
unsigned char queued, readers, writing;

int compatible(int mode) {
  if (writing || (mode == EXCLUSIVE && readers > 0)) {
    return 0;
  }
  return 1;
}

void grant(int client, int mode) {
  if (mode == EXCLUSIVE) {
    writing = 1;
  } else {
    readers++;
  }
  held[client] = mode;
  wanted[client] = FREE;
}

void enqueue(int position, int client) {
  __VERIFIER_assert(0 <= position && position < CLIENTS);
  queue[position] = client;
  queued = position + 1;
}

void keep_last(int count) {
  for (int i = 0; i < CLIENTS - 1; i++) {
    if (i < count) {
      queue[i] = queue[i];
    }
  }
  queued = count;
}

void admit_waiters(void) {
  for (int turn = 0; turn < CLIENTS - 1; turn++) {
    int head = queue[0];
    if (queued > 0 && compatible(wanted[head])) {
      grant(head, wanted[head]);
      keep_last(queued - 1);
    }
  }
}

void acquire(int client, int mode) {
  if (queued == 0 && compatible(mode)) {
    grant(client, mode);
    return;
  }
  wanted[client] = mode;
  enqueue(queued, client);
}

void release(int client) {
  if (held[client] == EXCLUSIVE) {
    writing = 0;
  } else {
    readers--;
  }
  held[client] = FREE;
  admit_waiters();
}

int count_of(const unsigned char *modes, int mode) {
  return (modes[0] == mode) + (modes[1] == mode) + (modes[2] == mode);
}

void check_lock(void) {
  __VERIFIER_assert(readers == count_of(held, SHARED));
  __VERIFIER_assert(writing == count_of(held, EXCLUSIVE));
  __VERIFIER_assert(writing == 0 || (writing == 1 && readers == 0));
  __VERIFIER_assert(queued == CLIENTS - count_of(wanted, FREE));
  __VERIFIER_assert(queued == 0 || writing || (readers > 0 && wanted[queue[0]] == EXCLUSIVE));
}

int main(void) {
  int steps = __VERIFIER_nondet_uchar() % (STEPS + 1);
  for (int step = 0; step < steps; step++) {
    int client = __VERIFIER_nondet_uchar() % CLIENTS;
    int exclusive = __VERIFIER_nondet_uchar() % 2;
    int ahead = queued;
    if (held[client] != FREE) {
      release(client);
      __VERIFIER_assert(held[client] == FREE);
    } else if (wanted[client] == FREE) {
      int mode = SHARED;
      if (exclusive) {
        mode = EXCLUSIVE;
      }
      acquire(client, mode);
      __VERIFIER_assert(held[client] + wanted[client] == (exclusive ? EXCLUSIVE : SHARED));
      __VERIFIER_assert(ahead == 0 || (held[client] == FREE && queue[ahead] == client));
    }
    check_lock();
  }
  return 0;
}
