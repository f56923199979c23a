// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, check_address)

// Two cores with one-line caches keep a small memory coherent by snooping with MESI.

#define CORES 2
#define ADDRESSES 2
#define ACCESSES 3

enum line_state { INVALID, SHARED, EXCLUSIVE, MODIFIED };
enum request { BUS_READ, BUS_OWN };
enum access { LOAD, STORE, ADD, FLUSH };

unsigned char state[CORES], tag[CORES], data[CORES];
unsigned char memory[ADDRESSES], latest[ADDRESSES];

int holds(int core, int address) {
  return state[core] != INVALID && tag[core] == address;
}

void write_back(int core) {
  if (state[core] == MODIFIED) {
    memory[tag[core]] = data[core];
  }
}

void evict(int core) {
  write_back(core);
  state[core] = INVALID;
  data[core] = 0;
}

// Tells whether the snooping core still has a copy afterwards.
int snoop(int core, int address, enum request request) {
  int kept = 0;
  if (holds(core, address)) {
    if (request == BUS_OWN) {
      evict(core);
    } else {
      write_back(core);
      state[core] = SHARED;
      kept = 1;
    }
  }
  return kept;
}

void fill(int core, int address, enum request request) {
  evict(core);
  int shared = snoop(1 - core, address, request);
  tag[core] = address;
  data[core] = memory[address];
  state[core] = EXCLUSIVE;
  if (shared) {
    state[core] = SHARED;
  }
}

int load(int core, int address) {
  if (!holds(core, address)) {
    fill(core, address, BUS_READ);
  }
  return data[core];
}

void store(int core, int address, int value) {
  if (state[core] == INVALID || tag[core] != address) {
    fill(core, address, BUS_OWN);
  } else if (state[core] == EXCLUSIVE) {
    snoop(1 - core, address, BUS_OWN);
  }
  data[core] = value;
  state[core] = MODIFIED;
}

void check_address(int address) {
  __VERIFIER_assert(!holds(0, address) || data[0] == latest[address]);
  __VERIFIER_assert(!holds(1, address) || data[1] == latest[address]);
  __VERIFIER_assert(!holds(0, address) || !holds(1, address)
                    || (state[0] == SHARED && state[1] == SHARED));
  __VERIFIER_assert(memory[address] == latest[address]
                    || (state[0] == MODIFIED && tag[0] == address)
                    || (state[1] == MODIFIED && tag[1] == address));
}

int main(void) {
  for (int step = 0; step < ACCESSES; step++) {
    int access = __VERIFIER_nondet_uchar() % 4;
    int core = __VERIFIER_nondet_uchar() % CORES;
    int address = __VERIFIER_nondet_uchar() % ADDRESSES;
    int value = __VERIFIER_nondet_uchar() % 4;
    if (access == FLUSH) {
      evict(core);
      __VERIFIER_assert(state[core] == INVALID && data[core] == 0);
    } else if (access == STORE) {
      store(core, address, value);
      latest[address] = value;
    } else {
      int alone = !holds(0, address) && !holds(1, address);
      int seen = load(core, address);
      __VERIFIER_assert(seen == latest[address] && holds(core, address));
      __VERIFIER_assert(!alone || state[core] == EXCLUSIVE);
      if (access == ADD && value > 0) {
        store(core, address, seen + value);
        latest[address] += value;
      }
    }
    check_address(0);
    check_address(1);
  }
  return 0;
}
