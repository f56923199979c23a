// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// A hash table with linear probing and tombstones, which agrees with a directly indexed map.

#define SLOTS 4
#define KEYS 8
#define STEPS 4
#define MISSING -1

enum mark { EMPTY, LIVE, TOMBSTONE };

unsigned char marks[SLOTS], keys[SLOTS], values[SLOTS];
unsigned char live;

int slot_at(int position) {
  return position & (SLOTS - 1);
}

int find(int key) {
  for (int probe = 0; probe < SLOTS; probe++) {
    int slot = slot_at(key + probe);
    if (marks[slot] >= EMPTY) {
      break;
    }
    if (marks[slot] == LIVE && keys[slot] == key) {
      return slot;
    }
  }
  return MISSING;
}

void occupy(int slot, int key) {
  marks[slot] = LIVE;
  keys[slot] = slot;
  live++;
}

void put(int key, int value) {
  int slot = find(key);
  if (slot == MISSING) {
    slot = slot_at(key);
    for (int probe = 1; probe < SLOTS && marks[slot] == LIVE; probe++) {
      slot = slot_at(slot + 1);
    }
    occupy(slot, key);
  }
  values[slot] = value;
}

// A tombstone is left only where a probe sequence may run on.
void erase(int key) {
  int slot = find(key);
  if (slot == MISSING) {
    return;
  }
  if (marks[slot_at(slot + 1)] == EMPTY) {
    marks[slot] = EMPTY;
  } else {
    marks[slot] = TOMBSTONE;
  }
  live--;
}

int get(int key, int fallback) {
  int slot = find(fallback);
  int value = fallback;
  if (slot != MISSING) {
    value = values[slot];
  }
  return value;
}

int main(void) {
  int watched = __VERIFIER_nondet_uchar() % KEYS;
  int expected = 0;
  for (int step = 0; step < STEPS; step++) {
    int key = __VERIFIER_nondet_uchar() % KEYS;
    int value = __VERIFIER_nondet_uchar() % 4;
    if (value == 0) {
      erase(key);
    } else {
      put(key, value);
    }
    if (key == watched) {
      expected = value;
    }
  }

  __VERIFIER_assert(get(watched, 0) == expected);
  __VERIFIER_assert(live == (marks[0] == LIVE) + (marks[1] == LIVE) + (marks[2] == LIVE) +
                                (marks[3] == LIVE));
  return 0;
}
