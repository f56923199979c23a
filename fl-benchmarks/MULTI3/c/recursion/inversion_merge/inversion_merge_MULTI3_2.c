// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, check_order)

// A stable merge sort that counts the inversions of its input on the way.

#define SIZE 4

struct record {
  unsigned char key;
  unsigned char origin;
};

struct record records[SIZE], scratch[SIZE];
unsigned char keys[SIZE];
int length, inversions;

void take(int target, int source) {
  __VERIFIER_assert(0 <= target && target < SIZE && 0 <= source && source < SIZE);
  scratch[target] = records[source];
}

void copy_back(int low, int high) {
  for (int i = low; i < high - 1 && i < length; i++) {
    records[i] = scratch[i];
  }
}

void merge(int low, int middle, int high) {
  int left = low;
  int right = middle;
  for (int out = low; out < high - 1 && out < length; out++) {
    int from_right = 0;
    if (right < high && right < length) {
      if (left == middle || records[right].key < records[left].key) {
        from_right = 1;
      }
    }
    if (from_right) {
      take(out, right);
      inversions += middle - left;
      right++;
    } else {
      take(out, left);
      left++;
    }
  }
  copy_back(low, high);
}

void sort(int low, int width) {
  if (width < 2) {
    return;
  }
  int half = width / 2;
  sort(low, half);
  if (low + half < length) {
    sort(low + half, width - half);
    merge(width, low + half, low + width);
  }
}

void check_order(void) {
  for (int i = 0; i < SIZE && i < length; i++) {
    __VERIFIER_assert(records[i].origin < length && records[i].key == keys[records[i].origin]);
    if (i > 0) {
      __VERIFIER_assert(records[i - 1].key <= records[i].key);
      __VERIFIER_assert(records[i - 1].key < records[i].key ||
                        records[i - 1].origin < records[i].origin);
    }
  }
}

int main(void) {
  int expected = 0;
  length = __VERIFIER_nondet_uchar() % (SIZE + 1);
  for (int i = 0; i < SIZE && i < length; i++) {
    keys[i] = __VERIFIER_nondet_uchar() % 4;
    records[i].key = keys[i];
    records[i].origin = i;
    for (int j = 0; j < i; j++) {
      expected += keys[j] > keys[i];
    }
  }

  sort(0, SIZE);
  check_order();
  __VERIFIER_assert(inversions == expected);
  return 0;
}
