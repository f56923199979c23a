// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern void *malloc(unsigned int);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// A write-back cache whose lines are kept in a list, the most recently used one first.

#define CAPACITY 2
#define ADDRESSES 3
#define ACCESSES 4

struct line {
  unsigned char address;
  unsigned char data;
  unsigned char dirty;
  struct line *older;
};

struct line *newest;
unsigned char memory[ADDRESSES];
int lines, write_backs;

void write_back(struct line *line) {
  if (line->dirty) {
    memory[line->address] = line->data;
    line->dirty = 0;
    write_backs++;
  }
}

void fill(struct line *line, int address) {
  line->address = address;
  line->data = memory[address];
  line->dirty = 0;
}

// Brings the line for an address to the front, loading it if need be.
void touch(int address) {
  struct line *newer = 0;
  struct line *line = newest;
  for (int i = 1; i < ADDRESSES && line != 0 && line->address != address; i++) {
    newer = line;
    line = line->older;
  }
  if (line == 0) {
    line = malloc(sizeof(struct line));
    fill(line, address);
    line->older = newest;
    newest = line;
    lines++;
    return;
  }
  if (line->address != address) {
    write_back(line);
    fill(line, address);
  }
  if (newer != 0) {
    newer->older = line->older;
    line->older = newest;
    newest = line;
  }
}

void store(int address, int data) {
  touch(address);
  __VERIFIER_assert(newest != 0);
  if (newest->data != data) {
    newest->data = data;
    newest->dirty = 1;
  }
}

void flush(void) {
  struct line *line = newest;
  for (int i = 0; i < CAPACITY && line != 0; i++) {
    write_back(line);
    __VERIFIER_assert(!line->dirty);
    lines--;
    line = line->older;
  }
  __VERIFIER_assert(line == 0 && lines == 0);
}

int main(void) {
  unsigned char expected[ADDRESSES] = {0, 0, 0};
  int changes = 0;

  for (int step = 0; step < ACCESSES; step++) {
    int address = __VERIFIER_nondet_uchar() % ADDRESSES;
    int data = __VERIFIER_nondet_uchar() % 4;
    if (data >= 2) {
      store(address, data - 1);
      changes += expected[address] != data - 1;
      expected[address] = data - 1;
    } else {
      touch(address);
    }
    __VERIFIER_assert(newest != 0 && newest->address == address);
    __VERIFIER_assert(newest->data == expected[address]);
  }
  flush();
  __VERIFIER_assert(write_backs <= changes);
  for (int address = 0; address < ADDRESSES; address++) {
    __VERIFIER_assert(memory[address] == expected[address]);
  }
  return 0;
}
