// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, occurrences)

// A binary min-heap that is built in bulk, and then has a key changed or gives up its minimum.

#define CAPACITY 4

unsigned char heap[CAPACITY];
int size;

void exchange(int a, int b) {
  unsigned char held = heap[a];
  heap[a] = heap[b];
  heap[b] = held;
}

int parent_of(int node) {
  return (node - 1) >> 1;
}

void sift_up(int node) {
  while (node > 0 && heap[node] < heap[parent_of(node)]) {
    int parent = parent_of(node);
    exchange(node, parent);
    node = parent;
  }
}

void sift_down(int node) {
  int settled = 0;
  for (int level = 0; level < 2 && !settled; level++) {
    int left = 2 * node + 1;
    int least = node;
    if (left < size && heap[left] < heap[least]) {
      least = left;
    }
    if (left + 1 < size && heap[left + 1] < heap[least]) {
      least = left;
    }
    if (least == node) {
      settled = 1;
    } else {
      exchange(node, least);
      node = least;
    }
  }
}

void heapify(void) {
  for (int node = CAPACITY / 2; node > 0; node--) {
    sift_down(node - 1);
  }
}

void change_key(int node, int key) {
  int old = heap[node];
  heap[node] = key;
  if (key < old) {
    sift_up(node);
  } else {
    sift_down(node);
  }
}

int extract_min(void) {
  int least = heap[0];
  exchange(0, size - 1);
  size--;
  sift_down(0);
  return least;
}

int occurrences(int key) {
  unsigned char found = 0;
  for (int i = 0; i < CAPACITY; i++) {
    found += i < size && heap[i] == key;
  }
  return found;
}

int main(void) {
  int watched = __VERIFIER_nondet_uchar() % 4;
  size = __VERIFIER_nondet_uchar() % (CAPACITY + 1);
  for (int i = 0; i < CAPACITY; i++) {
    heap[i] = __VERIFIER_nondet_uchar() % 4;
  }
  int expected = occurrences(watched);
  heapify();

  int node = __VERIFIER_nondet_uchar() % 8;
  int key = __VERIFIER_nondet_uchar() % 4;
  if (node < size) {
    expected += (key == watched) - (heap[node] == watched);
    change_key(node, key);
  } else if (size > 0 && node % 2 == 0) {
    int least = extract_min();
    __VERIFIER_assert(size == 0 || least <= heap[0]);
    expected -= least == watched;
  }

  __VERIFIER_assert(occurrences(watched) == expected);
  for (int i = 1; i < CAPACITY; i++) {
    __VERIFIER_assert(i >= size || heap[(i - 1) / 2] <= heap[i]);
  }
  return 0;
}
