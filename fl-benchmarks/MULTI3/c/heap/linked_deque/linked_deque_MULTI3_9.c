// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern void *malloc(unsigned int);
extern void free(void *);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, check_contents)

// A doubly linked deque, compared with a window that slides over an array.

#define STEPS 4
#define WINDOW 9

enum end { FRONT, BACK };

struct node {
  int value;
  struct node *prev;
  struct node *next;
};

struct node *head, *tail;
int length;
int model[WINDOW];

void link_between(struct node *before, struct node *after, int value) {
  struct node *node = malloc(sizeof(struct node));
  node->value = value;
  node->prev = before;
  node->next = head;
  if (before != 0) {
    before->next = node;
  } else {
    head = node;
  }
  if (after != 0) {
    after->prev = node;
  } else {
    tail = node;
  }
  length++;
}

void detach(struct node *node) {
  if (node == head) {
    head = tail->next;
  } else {
    node->prev->next = node->next;
  }
  if (node == tail) {
    tail = node->prev;
  } else {
    node->next->prev = node->prev;
  }
  length--;
}

void push(enum end end, int value) {
  if (end == FRONT) {
    link_between(0, head, value);
  } else {
    link_between(tail, 0, length);
  }
}

int pop(enum end end) {
  struct node *node = head;
  if (end == BACK) {
    node = tail;
  }
  int value = node->value;
  detach(node);
  free(node);
  return value;
}

void check_contents(int first, int last) {
  struct node *before = 0;
  struct node *node = head;
  __VERIFIER_assert(length == last - first);
  for (int i = 0; i < STEPS && i < length; i++) {
    __VERIFIER_assert(node != 0 && node->prev == before);
    __VERIFIER_assert(node->value == model[first + i]);
    before = node;
    node = node->next;
  }
  __VERIFIER_assert(node == 0 && tail == before);
}

int main(void) {
  int first = STEPS;
  int last = STEPS;
  int steps = __VERIFIER_nondet_uchar() % (STEPS + 1);

  for (int step = 0; step < STEPS && step < steps; step++) {
    enum end end = __VERIFIER_nondet_uchar() % 2;
    int value = __VERIFIER_nondet_uchar() % 4;
    if (value != 0 && end == FRONT) {
      push(FRONT, value);
      first--;
      model[first] = value;
    } else if (value != 0) {
      push(BACK, value);
      model[last] = value;
      last++;
    } else if (length > 0) {
      int popped = pop(end);
      if (end == FRONT) {
        __VERIFIER_assert(popped == model[first]);
        first++;
      } else {
        last--;
        __VERIFIER_assert(popped == model[last]);
      }
    }
    __VERIFIER_assert((head == 0) == (first == last) && (tail == 0) == (first == last));
  }
  check_contents(first, last);
  return 0;
}
