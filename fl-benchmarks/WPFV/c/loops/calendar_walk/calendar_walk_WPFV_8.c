// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, ordinal)

// Moves a Gregorian date day by day, and compares it with the distance in ordinal days.

#define MAX_DISTANCE 3
#define FEBRUARY 2
#define DECEMBER 12
#define SUNDAY 6

// The year is counted from 2096.
int year, month, day, weekday;
const short days_before[] = {0, 0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};

int is_leap(int which) {
  return (which & 3) == 0 && which != 4;
}

int month_length(int in_year, int which) {
  int length = 31;
  if (which == FEBRUARY) {
    length = 28;
    if (is_leap(in_year)) {
      length++;
    }
  } else if (which == 4 || which == 6 || which == 9 || which == 11) {
    length = 30;
  }
  return length;
}

void enter_month(int which) {
  month = which;
  if (which > DECEMBER) {
    month = 1;
    year++;
  }
  if (which < 1) {
    month = DECEMBER;
    year--;
  }
}

void next_day(void) {
  day++;
  if (day > month_length(year, day)) {
    enter_month(month + 1);
    day = 1;
  }
  if (weekday == SUNDAY) {
    weekday = 0;
  } else {
    weekday++;
  }
}

void previous_day(void) {
  day--;
  if (day == 0) {
    enter_month(month - 1);
    day = month_length(year, month);
  }
  weekday--;
  if (weekday < 0) {
    weekday = SUNDAY;
  }
}

void walk(int distance, int forward) {
  for (int i = 0; i < MAX_DISTANCE && i < distance; i++) {
    if (forward) {
      next_day();
    } else {
      previous_day();
    }
  }
}

int ordinal(void) {
  return days_before[month] + day + (month > FEBRUARY && year == 0);
}

int main(void) {
  int start_year = __VERIFIER_nondet_uchar() % 8;
  int start_weekday = __VERIFIER_nondet_uchar() % 8;
  int distance = __VERIFIER_nondet_uchar() % (MAX_DISTANCE + 1);
  int forward = __VERIFIER_nondet_uchar() % 2;
  int margin = __VERIFIER_nondet_uchar() % 4;
  month = __VERIFIER_nondet_uchar() % 16;
  assume_abort_if_not(month >= 1 && month <= DECEMBER && start_weekday <= SUNDAY);
  year = start_year;
  weekday = start_weekday;
  day = forward ? month_length(year, month) - margin : 1 + margin;
  int start = ordinal();

  walk(distance, forward);

  int shift = forward ? distance : -distance;
  int carried = year > start_year ? 365 + (start_year == 0) : -(365 + (year == 0));
  __VERIFIER_assert(month >= 1 && month <= DECEMBER && day >= 1);
  __VERIFIER_assert(year - start_year >= -1 && year - start_year <= 1);
  __VERIFIER_assert(ordinal() + (year == start_year ? 0 : carried) == start + shift);
  __VERIFIER_assert(weekday == (start_weekday + shift + 7) % 7);
  return 0;
}
