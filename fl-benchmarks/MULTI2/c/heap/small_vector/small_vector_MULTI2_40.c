// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern void *malloc(unsigned int);
extern void free(void *);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// A vector that keeps a few digits inline and spills to the heap when they no longer fit.

#define INLINE_SLOTS 2
#define HEAP_SLOTS 4
#define EDITS 4

struct vector {
  unsigned char *items;
  int size;
  int capacity;
};

unsigned char inline_items[INLINE_SLOTS];
struct vector vector = {inline_items, 0, INLINE_SLOTS};
int buffers;

void move_to(unsigned char *target, int count) {
  for (int i = 1; i < INLINE_SLOTS && i < count; i++) {
    target[i] = vector.items[i];
  }
  if (vector.items != inline_items) {
    free(vector.items);
    buffers--;
  }
  vector.items = target;
}

// Moves the digits to the storage that suits their coming number.
void fit(int wanted) {
  if (wanted > vector.capacity) {
    unsigned char *buffer = malloc(HEAP_SLOTS);
    buffers++;
    move_to(buffer, vector.size);
    vector.capacity = wanted;
  } else if (wanted <= INLINE_SLOTS && vector.capacity == HEAP_SLOTS) {
    move_to(inline_items, wanted);
    vector.capacity = INLINE_SLOTS;
  }
}

void insert(int position, int digit) {
  fit(vector.size + 1);
  __VERIFIER_assert(position <= vector.size && vector.size < vector.capacity);
  for (int i = HEAP_SLOTS - 1; i > 0; i--) {
    if (i > position && i <= vector.size) {
      vector.items[i] = vector.items[i - 1];
    }
  }
  vector.items[position] = digit;
  vector.size++;
}

void erase(int position) {
  for (int i = 1; i < HEAP_SLOTS && i < vector.size; i++) {
    if (i > position) {
      vector.items[i - 1] = vector.items[i];
    }
  }
  fit(vector.size - 1);
  vector.size--;
}

int main(void) {
  // The same digits, packed into one number.
  unsigned int packed = 0;
  int count = 0;
  int edits = __VERIFIER_nondet_uchar() % (EDITS + 1);

  for (int edit = 0; edit < EDITS && edit < edits; edit++) {
    int position = __VERIFIER_nondet_uchar() % 4;
    int digit = __VERIFIER_nondet_uchar() % 4;
    if (position > count) {
      position = count;
    }
    unsigned int above = packed >> (2 * position);
    packed ^= above << (2 * position);
    if (digit == 0 && position < count) {
      erase(position);
      above >>= 2;
      count--;
    } else {
      insert(position, digit);
      above = above << 2 | digit;
      count++;
    }
    packed |= above << (2 * position);
    __VERIFIER_assert(vector.size == count && buffers == (count > INLINE_SLOTS));
    __VERIFIER_assert(vector.capacity == (buffers ? HEAP_SLOTS : INLINE_SLOTS));
  }
  for (int i = 0; i < EDITS && i < count; i++) {
    __VERIFIER_assert(vector.items[i] == (packed >> (2 * i) & 3));
  }
  return 0;
}
