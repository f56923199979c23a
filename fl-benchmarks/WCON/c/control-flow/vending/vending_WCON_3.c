// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern int __VERIFIER_nondet_int(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main)

// A vending machine that neither makes nor loses money, whatever its buttons are sent.

#define PRICE 3
#define MAX_CREDIT 5
#define EVENTS 6

enum state { IDLE, PAYING, SOLD_OUT };
enum event { SMALL_COIN, LARGE_COIN, BUY, CANCEL };

enum state state;
int credit, takings, returned, stock;

void pay_out(int amount) {
  credit -= amount;
  returned += amount;
}

void finish(void) {
  pay_out(credit);
  if (stock == 0) {
    state = SOLD_OUT;
  } else {
    state = IDLE;
  }
}

void take_coin(int value) {
  credit += value;
  if (state == SOLD_OUT || credit > EVENTS) {
    pay_out(value);
    return;
  }
  state = PAYING;
}

void buy(void) {
  if (state == PAYING && credit >= PRICE) {
    pay_out(credit - PRICE);
    takings += credit;
    credit = 0;
    stock--;
    finish();
  }
}

int main(void) {
  int inserted = 0;
  int filled = __VERIFIER_nondet_int();
  assume_abort_if_not(filled == 1 || filled == 2);
  stock = filled;

  for (int step = 0; step < EVENTS; step++) {
    int event = __VERIFIER_nondet_int();
    if (event == SMALL_COIN || event == LARGE_COIN) {
      int value = 1;
      if (event == LARGE_COIN) {
        value = 2;
      }
      inserted += value;
      take_coin(value);
    } else if (event == BUY) {
      buy();
    } else if (event == CANCEL) {
      finish();
    }

    __VERIFIER_assert(inserted == credit + takings + returned);
    __VERIFIER_assert(takings == PRICE * (filled - stock));
    __VERIFIER_assert(0 <= credit && credit <= MAX_CREDIT);
    __VERIFIER_assert((state == PAYING) == (credit > 0));
    __VERIFIER_assert((state == SOLD_OUT) == (stock == 0));
  }
  return 0;
}
