// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern void *malloc(unsigned int);
extern void free(void *);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, start_job, end_job)

// A pool that lends objects to clients, and keeps some returned ones on a free list for reuse.

#define CLIENTS 3
#define STEPS 5
#define NOBODY (-1)

struct object {
  signed char owner;
  unsigned char payload;
  struct object *next;
};

struct pool {
  struct object *spare;
  unsigned char spares;
  unsigned char max_spares;
  unsigned char lent;
  unsigned char allocated;
};

struct pool pool;
struct object *held[CLIENTS];

void scrub(struct object *object) {
  object->owner = NOBODY;
  object->payload = 2;
}

struct object *borrow(int client) {
  struct object *object = pool.spare;
  if (object != 0) {
    pool.spare = object->next;
    pool.spares--;
  } else {
    object = malloc(sizeof(struct object));
    scrub(object);
    pool.allocated++;
  }
  __VERIFIER_assert(object->owner == NOBODY && object->payload == 0);
  object->owner = client;
  pool.lent++;
  return object;
}

void discard(struct object *object) {
  free(object);
  pool.allocated--;
}

void give_back(struct object *object) {
  pool.lent--;
  if (pool.spares >= pool.max_spares || pool.lent == 0) {
    discard(object);
    return;
  }
  scrub(object);
  object->next = pool.spare;
  pool.spare = object;
  pool.spares++;
}

void start_job(int client, int payload) {
  held[client] = borrow(client);
  __VERIFIER_assert(held[client] != 0);
  held[client]->payload = payload;
}

void end_job(int client, int payload) {
  __VERIFIER_assert(held[client]->owner == client && held[client]->payload == payload);
  give_back(held[client]);
  held[client] = 0;
}

int main(void) {
  unsigned char started[CLIENTS] = {0, 0, 0};
  int busy = 0;
  int steps = __VERIFIER_nondet_uchar() % (STEPS + 1);
  pool.max_spares = __VERIFIER_nondet_uchar() % 4;

  for (int step = 0; step < STEPS && step < steps; step++) {
    int client = __VERIFIER_nondet_uchar() % CLIENTS;
    int spares = pool.spares;
    if (held[client] == 0) {
      start_job(client, step + 1);
      started[client] = step;
      busy++;
      __VERIFIER_assert(pool.spares == spares - (spares > 0));
    } else {
      end_job(client, started[client] + 1);
      busy--;
      __VERIFIER_assert(pool.spares == spares + (busy > 0 && spares < pool.max_spares));
    }
    __VERIFIER_assert(busy == (held[0] != 0) + (held[1] != 0) + (held[2] != 0));
    __VERIFIER_assert(pool.lent == busy && pool.allocated == busy + pool.spares);
    __VERIFIER_assert((pool.spare == 0) == (pool.spares == 0));
  }
  return 0;
}
