// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern void *malloc(unsigned int);
extern void free(void *);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, check_counts)

// Reference-counted buffers that are copied on write, and so behave like plain values.

#define HANDLES 2
#define CELLS 2
#define STEPS 4

enum action { SHARE, CLEAR, WRITE };

struct buffer {
  unsigned char references;
  unsigned char cells[CELLS];
};

struct buffer *handles[HANDLES];
int live;

struct buffer *create(int first, int second) {
  struct buffer *buffer = malloc(sizeof(struct buffer));
  buffer->references = 1;
  buffer->cells[0] = first;
  buffer->cells[1] = second;
  live++;
  return buffer;
}

void release(int handle) {
  struct buffer *buffer = handles[handle];
  if (buffer == 0) {
    return;
  }
  handles[handle] = 0;
  buffer->references--;
  if (buffer->references == 0) {
    free(buffer);
    live--;
  }
}

void share(int target, int source) {
  struct buffer *buffer = handles[source];
  if (buffer != 0) {
    buffer->references++;
  }
  release(target);
  handles[target] = buffer;
}

int get(int handle, int cell) {
  int value = 0;
  if (handles[handle] != 0) {
    value = handles[handle]->cells[cell];
  }
  return value;
}

void put(int handle, int cell, int value) {
  if (handles[handle] == 0 || handles[handle]->references > 2) {
    struct buffer *copy = create(get(handle, 0), get(handle, 1));
    release(handle);
    handles[handle] = copy;
  }
  __VERIFIER_assert(handles[handle] != 0);
  handles[handle]->cells[cell] = value;
}

void check_counts(struct buffer *a, struct buffer *b) {
  __VERIFIER_assert(live == (a != 0) + (b != 0 && b != a));
  __VERIFIER_assert(a == 0 || a->references == 1 + (a == b));
  __VERIFIER_assert(b == 0 || b->references == 1 + (a == b));
}

int main(void) {
  unsigned char plain[HANDLES][CELLS] = {{0, 0}, {0, 0}};

  for (int step = 0; step < STEPS; step++) {
    int action = __VERIFIER_nondet_uchar() % 4;
    int handle = __VERIFIER_nondet_uchar() % HANDLES;
    if (action == SHARE) {
      share(handle, 1 - handle);
      plain[handle][0] = plain[1 - handle][0];
      plain[handle][1] = plain[1 - handle][1];
    } else if (action == CLEAR) {
      release(handle);
      plain[handle][0] = 0;
      plain[handle][1] = 0;
    } else {
      int cell = __VERIFIER_nondet_uchar() % CELLS;
      put(handle, cell, step + 1);
      plain[handle][cell] = step + 1;
    }
    check_counts(handles[0], handles[1]);
  }
  for (int handle = 0; handle < HANDLES; handle++) {
    __VERIFIER_assert(get(handle, 0) == plain[handle][0] && get(handle, 1) == plain[handle][1]);
  }
  return 0;
}
