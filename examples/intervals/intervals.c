#include "intervals.h"

static int first_reaching(const struct intervals *set, int value) {
  int at = 0;
  while (at < set->count && set->ranges[at].last < value) {
    at++;
  }
  return at;
}

static void close_gap(struct intervals *set, int at) {
  set->count--;
  for (int i = at; i < set->count; i++) {
    set->ranges[i] = set->ranges[i + 1];
  }
}

static int insert_at(struct intervals *set, int at, int first, int last) {
  if (set->count == INTERVALS_CAPACITY) {
    goto full;
  }
  for (int i = set->count; i > at; i--) {
    set->ranges[i] = set->ranges[i - 1];
  }
  set->ranges[at].first = first;
  set->ranges[at].last = last;
  set->count++;
  return 0;
full:
  return -1;
}

int intervals_add(struct intervals *set, int first, int last) {
  int at = first_reaching(set, first - 1);
  while (at < set->count && set->ranges[at].first <= last + 1) {
    if (set->ranges[at].first < first) {
      first = set->ranges[at].first;
    }
    if (set->ranges[at].last > last) {
      last = set->ranges[at].last;
    }
    close_gap(set, at);
  }
  return insert_at(set, at, first, last);
}

int intervals_remove(struct intervals *set, int value) {
  if (!intervals_has(set, value)) {
    return 0;
  }
  int at = first_reaching(set, value);
  struct range *range = &set->ranges[at];
  if (range->first == range->last) {
    close_gap(set, at);
  } else if (value == range->first) {
    range->first = value + 1;
  } else {
    if (value < range->last && insert_at(set, at + 1, value + 1, range->last) != 0) {
      return -1;
    }
    range->last = value - 1;
  }
  return 0;
}

int intervals_has(const struct intervals *set, int value) {
  int at = first_reaching(set, value);
  return at < set->count && set->ranges[at].first <= value;
}

int intervals_size(const struct intervals *set) {
  int size = 0;
  for (int i = 0; i < set->count; i++) {
    size += set->ranges[i].last - set->ranges[i].first + 1;
  }
  return size;
}
