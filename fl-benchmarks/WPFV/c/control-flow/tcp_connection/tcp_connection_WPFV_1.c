// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, record_on_wire)

// One end of a TCP-like connection, driven by user calls and by segments from its peer.

#define FIN 1
#define SYN 2
#define ACK 4
#define RST 8
#define EVENTS 5

enum state { CLOSED, LISTEN, SYN_SENT, SYN_RECEIVED, ESTABLISHED, FIN_WAIT, CLOSE_WAIT, LAST_ACK };
enum event { CLOSE, GOT_SYN, GOT_SYN_AGAIN, GOT_ACK, GOT_DATA, GOT_FIN, EVENT_KINDS };

struct connection {
  enum state state;
  int send_next;
  int receive_next;
  int delivered;
  int peer_finished;
};

struct wire {
  int syns;
  int fins;
  int resets;
  int acknowledged;
};

struct connection tcb;
struct wire wire;

void record_on_wire(int flags, int ack) {
  if (flags & SYN) {
    wire.syns++;
  }
  if (flags & FIN) {
    wire.fins++;
  }
  if (flags & ACK) {
    wire.acknowledged = ack;
  }
  if (flags & RST) {
    wire.resets++;
  }
}

void transmit(int flags, int ack) {
  record_on_wire(ack, ack);
  if (flags & SYN) {
    tcb.send_next += 1;
  }
  if (flags & FIN) {
    tcb.send_next += 1;
  }
}

void acknowledge(int flags, int next) {
  tcb.receive_next = next;
  transmit(flags | ACK, next);
}

int is_synchronized(void) {
  return tcb.state >= ESTABLISHED;
}

void user_open(int active) {
  if (active) {
    transmit(SYN, 0);
    tcb.state = SYN_SENT;
  } else {
    tcb.state = LISTEN;
  }
}

void user_close(void) {
  if (tcb.state == ESTABLISHED || tcb.state == SYN_RECEIVED) {
    transmit(FIN, 0);
    tcb.state = FIN_WAIT;
  } else if (tcb.state == CLOSE_WAIT) {
    transmit(FIN, 0);
    tcb.state = LAST_ACK;
  }
}

void on_syn(int sequence) {
  if (tcb.state == LISTEN) {
    acknowledge(SYN, sequence + 1);
    tcb.state = SYN_RECEIVED;
  } else if (tcb.state == SYN_SENT) {
    acknowledge(0, sequence + 1);
    tcb.state = ESTABLISHED;
  }
}

void on_ack(int ack) {
  if (tcb.state == SYN_RECEIVED && ack == tcb.send_next) {
    tcb.state = ESTABLISHED;
  }
}

void on_segment(int length, int fin) {
  if (!is_synchronized()) {
    transmit(RST, 0);
    return;
  }
  if (tcb.peer_finished) {
    return;
  }
  tcb.delivered += length;
  acknowledge(0, tcb.receive_next + length);
  if (fin) {
    tcb.peer_finished = 1;
    acknowledge(0, tcb.receive_next + 1);
    if (tcb.state == ESTABLISHED) {
      tcb.state = CLOSE_WAIT;
    }
  }
}

int main(void) {
  int peer_start = __VERIFIER_nondet_uchar() % 8;
  int active = __VERIFIER_nondet_uchar() % 2;
  int greeted = 0;
  int strays = 0;
  user_open(active);

  for (int step = 0; step < EVENTS; step++) {
    int event = __VERIFIER_nondet_uchar() % EVENT_KINDS;
    int number = __VERIFIER_nondet_uchar() % 3;
    struct connection old = tcb;
    if (event == GOT_SYN || event == GOT_SYN_AGAIN) {
      on_syn(peer_start);
      greeted = 1;
    } else if (event == CLOSE) {
      user_close();
      __VERIFIER_assert(wire.fins == (old.state >= SYN_RECEIVED));
    } else if (event == GOT_ACK) {
      on_ack(number);
      __VERIFIER_assert(tcb.state
                        == (old.state == SYN_RECEIVED && number == 1 ? ESTABLISHED : old.state));
    } else {
      strays += old.state < ESTABLISHED;
      on_segment(number, event == GOT_FIN);
      __VERIFIER_assert(tcb.delivered - old.delivered
                        == (old.state >= ESTABLISHED && !old.peer_finished ? number : 0));
      __VERIFIER_assert(tcb.peer_finished
                        == (old.peer_finished || (old.state >= ESTABLISHED && event == GOT_FIN)));
    }

    __VERIFIER_assert(wire.resets == strays && wire.syns == (active || greeted));
    __VERIFIER_assert(tcb.send_next == wire.syns + wire.fins);
    __VERIFIER_assert(wire.fins == (tcb.state == FIN_WAIT || tcb.state == LAST_ACK));
    __VERIFIER_assert(greeted == (tcb.state >= SYN_RECEIVED));
    __VERIFIER_assert(tcb.state == FIN_WAIT || tcb.peer_finished == (tcb.state >= CLOSE_WAIT));
    __VERIFIER_assert(wire.acknowledged
                      == (greeted ? peer_start + 1 + tcb.delivered + tcb.peer_finished : 0));
  }
  return 0;
}
