// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, disturb)

// The alternating-bit protocol delivers messages once and in order over links that lose or
// corrupt frames.

#define MAX_MESSAGES 3
#define ROUNDS 5

enum fate { LOST, CORRUPTED, CLEAN, FATES = 6 };

struct link {
  int full;
  int intact;
  int bit;
  int payload;
};

struct sender {
  int bit;
  int next;
  int waiting;
  int retries;
};

struct receiver {
  int expected;
  int count;
  int duplicates;
};

struct link forward, backward;
struct sender sender;
struct receiver receiver;
int outbox[MAX_MESSAGES], inbox[MAX_MESSAGES];

void put(struct link *link, int bit, int payload) {
  link->bit = bit;
  link->payload = payload;
  link->intact = 1;
  link->full = 1;
}

void disturb(struct link *link, int fate) {
  if (fate == LOST) {
    link->full = 0;
  } else if (fate == CORRUPTED) {
    link->payload = -1;
    link->bit = 1 - link->bit;
    link->intact = 0;
  }
}

void send_frame(void) {
  if (sender.waiting) {
    sender.retries++;
  }
  put(&forward, sender.bit, outbox[sender.next]);
  sender.waiting = 1;
}

void deliver(int payload) {
  __VERIFIER_assert(receiver.count < MAX_MESSAGES);
  inbox[receiver.count] = payload;
  receiver.count++;
}

void receive_frame(void) {
  if (forward.full && forward.intact) {
    int payload = forward.payload;
    if (forward.bit == receiver.expected) {
      deliver(payload);
      receiver.expected = 1 - forward.payload;
    } else {
      receiver.duplicates++;
    }
    put(&backward, 1 - receiver.expected, 0);
  }
  forward.full = 0;
}

void receive_ack(void) {
  if (backward.full && backward.intact && backward.bit == sender.bit) {
    sender.bit = 1 - sender.bit;
    sender.next++;
    sender.waiting = 0;
  }
  backward.full = 0;
}

int main(void) {
  int total = __VERIFIER_nondet_uchar() % (MAX_MESSAGES + 1);
  int arrivals = 0;
  int round_trips = 0;
  for (int i = 0; i < total; i++) {
    outbox[i] = __VERIFIER_nondet_uchar();
  }

  for (int round = 0; round < ROUNDS && sender.next < total; round++) {
    int there = __VERIFIER_nondet_uchar() % FATES;
    int back = __VERIFIER_nondet_uchar() % FATES;
    send_frame();
    disturb(&forward, there);
    receive_frame();
    disturb(&backward, back);
    receive_ack();
    if (there >= CLEAN) {
      arrivals++;
      round_trips += back >= CLEAN;
    }

    __VERIFIER_assert(!forward.full && !backward.full);
    __VERIFIER_assert(sender.next == round_trips);
    __VERIFIER_assert(receiver.count + receiver.duplicates == arrivals);
    __VERIFIER_assert(sender.next + sender.waiting + sender.retries == round + 1);
    __VERIFIER_assert(sender.next <= receiver.count);
    __VERIFIER_assert(receiver.count <= sender.next + sender.waiting);
  }

  for (int i = 0; i < MAX_MESSAGES; i++) {
    __VERIFIER_assert(inbox[i] == (i < receiver.count ? outbox[i] : 0));
  }
  return 0;
}
