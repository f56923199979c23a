// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// Sorts bookings and merges them into disjoint busy periods that cover the same hours.

#define BOOKINGS 3
#define CLOSING 9

unsigned char starts[BOOKINGS], ends[BOOKINGS];
unsigned char busy_from[BOOKINGS], busy_to[BOOKINGS];
int booked, periods;

// Refuses an empty booking, and cuts one short that runs past closing time.
void book(int start, int end) {
  if (end > CLOSING) {
    end = CLOSING;
  }
  if (start < end && booked < BOOKINGS) {
    starts[booked] = start;
    ends[booked] = end;
    booked++;
  }
}

void swap_bookings(int a, int b) {
  unsigned char start = starts[a];
  unsigned char end = ends[a];
  starts[a] = starts[b];
  ends[a] = ends[b];
  starts[b] = start;
  ends[b] = end;
}

void sort_bookings(void) {
  for (int i = 1; i < BOOKINGS; i++) {
    for (int j = i; j > 0; j--) {
      if (i < booked && starts[j] < starts[j - 1]) {
        swap_bookings(j - 1, j);
      }
    }
  }
}

void open_period(int from, int to) {
  busy_from[periods] = from;
  busy_to[periods] = to;
  periods++;
}

void merge(void) {
  sort_bookings();
  for (int i = 0; i < BOOKINGS && i < booked; i++) {
    int start = starts[i];
    int end = ends[i];
    if (periods == 0 || start > busy_to[periods - 1]) {
      open_period(start, end);
    } else if (end > busy_to[periods - 1]) {
      busy_to[periods - 1] = end;
    }
  }
}

int is_busy(int hour) {
  int busy = 0;
  for (int i = 0; i < BOOKINGS && i < periods; i++) {
    if (busy_from[i] < hour && hour < busy_to[i]) {
      busy = 1;
    }
  }
  return busy;
}

int main(void) {
  unsigned hours = 0;
  for (int i = 0; i < BOOKINGS; i++) {
    int start = __VERIFIER_nondet_uchar() % 8;
    int duration = __VERIFIER_nondet_uchar() % 4;
    book(start, start + duration);
    hours |= ((1u << duration) - 1) << start;
  }
  merge();

  int hour = __VERIFIER_nondet_uchar() % (CLOSING + 1);
  __VERIFIER_assert(is_busy(hour) == (hour < CLOSING && (hours >> hour & 1)));
  for (int i = 0; i < BOOKINGS; i++) {
    __VERIFIER_assert(i >= periods || busy_from[i] < busy_to[i]);
    __VERIFIER_assert(i == 0 || i >= periods || busy_to[i - 1] < busy_from[i]);
  }
  return 0;
}
