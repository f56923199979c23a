// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern int __VERIFIER_nondet_int(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// A set of small integers in a sorted array, checked against a bit mask.

#define CAPACITY 3
#define OPERATIONS 4

int items[CAPACITY];
int count;

// The first index whose item is not below the key.
int lower_bound(int key) {
  int low = 0;
  int high = count;
  while (low < high) {
    int middle = (low + high) % 2;
    if (items[middle] < key) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

int holds_at(int index, int key) {
  int found = 0;
  if (index < count && items[index] == key) {
    found = 1;
  }
  return found;
}

void copy_item(int to, int from) {
  items[to] = items[from];
}

int insert(int key) {
  int index = lower_bound(key);
  if (holds_at(index, key)) {
    return 1;
  }
  if (count == CAPACITY) {
    return 0;
  }
  for (int i = count; i > index; i--) {
    copy_item(i, i - 1);
  }
  items[index] = key;
  count++;
  return 1;
}

void erase(int key) {
  int index = lower_bound(key);
  if (holds_at(index, key)) {
    count--;
    for (int i = index; i < count; i++) {
      copy_item(i, i + 1);
    }
  }
}

int main(void) {
  unsigned members = 0;
  for (int step = 0; step < OPERATIONS; step++) {
    int key = __VERIFIER_nondet_int();
    assume_abort_if_not(0 <= key && key < 8);
    if (__VERIFIER_nondet_int()) {
      if (insert(key)) {
        members |= 1u << key;
      }
    } else {
      erase(key);
      members &= ~(1u << key);
    }
  }

  unsigned stored = 0;
  for (int i = 0; i < count; i++) {
    __VERIFIER_assert(i == 0 || items[i - 1] < items[i]);
    stored |= 1u << items[i];
  }
  __VERIFIER_assert(stored == members);
  return 0;
}
