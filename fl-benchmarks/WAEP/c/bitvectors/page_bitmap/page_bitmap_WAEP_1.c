// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// A first-fit allocator of runs of pages. One bitmap marks the pages in use, and another the
// last page of each run, so that freeing needs no length.

#define PAGES 5
#define MAX_RUN 3
#define NO_PAGE (-1)
#define OPERATIONS 4

unsigned char used, ends;
signed char free_pages = PAGES;

unsigned char span(int first, int limit) {
  __VERIFIER_assert(0 <= first && first < limit && limit <= PAGES);
  return (1u << limit) - (1u << first);
}

int find_run(int count) {
  unsigned char starts = ~used & span(0, PAGES);
  int first = 0;
  for (int extra = 1; extra < MAX_RUN && extra < count; extra++) {
    starts &= starts >> 1;
  }
  if (starts == 0) {
    return NO_PAGE;
  }
  if ((starts & 0x0F) == 0) {
    starts >>= 4;
    first = 4;
  }
  if ((starts & 0x03) == 0) {
    starts >>= 2;
    first += 2;
  }
  if ((starts & 0x01) == 0) {
    first += 1;
  }
  return first;
}

void claim(int first, int limit) {
  used |= span(first, limit);
  ends |= span(1, limit);
  free_pages -= limit - first;
}

int allocate(int count) {
  int first = NO_PAGE;
  if (count > 0 && count <= free_pages) {
    first = find_run(count);
  }
  if (first != NO_PAGE) {
    claim(first, first + count);
  }
  return first;
}

int starts_run(int page) {
  unsigned char inner = (used & ~ends) << 1;
  return (used & ~inner) >> page & 1;
}

void release(int page) {
  int more = 1;
  for (int offset = 0; offset < MAX_RUN && more; offset++) {
    unsigned char bit = 1u << (page + offset);
    if (ends & bit) {
      ends &= ~bit;
      more = 0;
    }
    used &= ~bit;
    free_pages++;
  }
}

int main(void) {
  unsigned char runs[PAGES] = {0};
  unsigned char taken = 0;

  for (int step = 0; step < OPERATIONS; step++) {
    int page = __VERIFIER_nondet_uchar() % PAGES;
    int count = __VERIFIER_nondet_uchar() % (MAX_RUN + 1);
    __VERIFIER_assert(starts_run(page) == (runs[page] != 0));
    if (starts_run(page)) {
      release(page);
      taken ^= runs[page];
      runs[page] = 0;
    } else {
      int first = allocate(count);
      unsigned char shape = (1u << count) - 1;
      __VERIFIER_assert(count == 0 || page + count > PAGES || (taken & shape << page)
                        || (first != NO_PAGE && first <= page));
      if (first != NO_PAGE) {
        __VERIFIER_assert(first >= 0 && first + count <= PAGES && !(taken & shape << first));
        runs[first] = shape << first;
        taken |= runs[first];
      }
    }
    __VERIFIER_assert(used == taken && (ends & ~used) == 0);
  }
  __VERIFIER_assert(PAGES - free_pages == (taken & 1) + (taken >> 1 & 1) + (taken >> 2 & 1)
                                          + (taken >> 3 & 1) + (taken >> 4));
  return 0;
}
