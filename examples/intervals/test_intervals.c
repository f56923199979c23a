/* With --list it names its tests, with a name it runs that one, and with nothing it runs all. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "intervals.h"

#define CHECK(holds) \
  ((holds) ? (void)0 : (printf("%s:%d: %s\n", __FILE__, __LINE__, #holds), exit(1)))

static void empty(struct intervals *set) {
  CHECK(intervals_size(set) == 0 && !intervals_has(set, 0));
}

static void apart(struct intervals *set) {
  intervals_add(set, 7, 9);
  intervals_add(set, 1, 2);
  CHECK(set->count == 2 && intervals_has(set, 1) && intervals_has(set, 9));
  CHECK(!intervals_has(set, 3));
}

static void merge(struct intervals *set) {
  intervals_add(set, 1, 2);
  intervals_add(set, 6, 8);
  intervals_add(set, 3, 5);
  CHECK(set->count == 1 && intervals_size(set) == 8);
}

static void split(struct intervals *set) {
  intervals_add(set, 1, 5);
  CHECK(intervals_remove(set, 3) == 0);
  CHECK(set->count == 2 && intervals_size(set) == 4 && !intervals_has(set, 3));
}

static void shrink(struct intervals *set) {
  intervals_add(set, 1, 2);
  intervals_remove(set, 9);
  intervals_remove(set, 1);
  CHECK(intervals_size(set) == 1 && intervals_has(set, 2));
  intervals_remove(set, 2);
  CHECK(set->count == 0);
}

static void full(struct intervals *set) {
  for (int i = 0; i < INTERVALS_CAPACITY; i++) CHECK(intervals_add(set, 3 * i, 3 * i) == 0);
  CHECK(intervals_add(set, 99, 99) == -1);
}

static const struct { const char *name; void (*run)(struct intervals *); } tests[] = {
  {"empty", empty}, {"apart", apart}, {"merge", merge},
  {"split", split}, {"shrink", shrink}, {"full", full},
};

int main(int argc, char **argv) {
  for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
    struct intervals set = {0};
    if (argc == 1 || strcmp(argv[1], tests[i].name) == 0) tests[i].run(&set);
    else if (strcmp(argv[1], "--list") == 0) puts(tests[i].name);
  }
  return 0;
}
