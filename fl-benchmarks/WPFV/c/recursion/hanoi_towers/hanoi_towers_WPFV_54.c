// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// Gathers the disks of a Towers of Hanoi position on one peg, by legal moves and no detour.

#define DISKS 3
#define PEGS 3

// The disks on each peg, as a set of bits.
unsigned char pegs[PEGS];
unsigned char peg_of[DISKS];
int moves;

int third_peg(int one, int other) {
  return PEGS - one - other;
}

void place(int disk, int peg) {
  __VERIFIER_assert(0 <= disk && disk < DISKS && 0 <= peg && peg < PEGS);
  __VERIFIER_assert((pegs[peg] & ((2 << disk) - 1)) == 0);
  pegs[peg] |= 1 << disk;
  peg_of[disk] = peg;
}

void move_disk(int disk, int from, int to) {
  __VERIFIER_assert(0 <= disk && disk < DISKS && 0 <= from && from < PEGS);
  __VERIFIER_assert((pegs[from] & ((2 << disk) - 1)) == 1 << disk);
  pegs[from] ^= 1 << disk;
  place(disk, to);
  moves++;
}

void move_tower(int height, int from, int to) {
  if (height > 0) {
    int spare = third_peg(from, to);
    move_tower(height - 1, from, spare);
    move_disk(height - 1, from, to);
    move_tower(height - 1, spare, to);
  }
}

// Brings the smallest disks together, wherever they are.
void gather(int height, int count, int target) {
  if (height == 0) {
    return;
  }
  int disk = height - 1;
  if (disk >= count || peg_of[disk] == target) {
    gather(height - 1, count, target);
  } else {
    int from = peg_of[disk];
    int spare = third_peg(from, target);
    gather(height - 1, from, spare);
    move_disk(disk, from, target);
    move_tower(height - 1, spare, target);
  }
}

int main(void) {
  int count = __VERIFIER_nondet_uchar() % 4;
  int target = __VERIFIER_nondet_uchar() % PEGS;
  int goal = target;
  int fewest = 0;

  for (int disk = DISKS - 1; disk >= 0; disk--) {
    if (disk < count) {
      int peg = __VERIFIER_nondet_uchar() % PEGS;
      place(disk, peg);
      if (peg != goal) {
        fewest += 1 << disk;
        goal = third_peg(peg, goal);
      }
    }
  }
  gather(DISKS, count, target);

  __VERIFIER_assert(moves == fewest);
  for (int peg = 0; peg < PEGS; peg++) {
    __VERIFIER_assert(pegs[peg] == (peg == target ? (1 << count) - 1 : 0));
  }
  return 0;
}
