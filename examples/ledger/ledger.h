// Accounts that may be overdrawn up to a limit, and remember their latest bookings.
#pragma once

#include <stdexcept>

namespace ledger {

constexpr long cents(long euros) { return euros * 100; }

struct Money {
  long cents;
};
Money operator+(Money left, Money right);

template <typename T, int Size>
class Latest {
 public:
  void push(const T &item) {
    items_[pushed_ % Size] = item;
    ++pushed_;
  }

  int size() const {
    if constexpr (Size == 1) {
      return pushed_ > 0;
    } else {
      return pushed_ < Size ? pushed_ : Size;
    }
  }

  const T *begin() const { return items_; }
  const T *end() const { return items_ + size(); }

 private:
  T items_[Size] = {};
  int pushed_ = 0;
};

class Account {
 public:
  explicit Account(long overdraft);
  Account &book(Money amount);
  Account &book(long euros);
  bool transfer(Account &to, Money amount);
  long balance() const { return balance_.cents; }
  long recent_turnover() const;

 private:
  Money balance_{0};
  long overdraft_;
  Latest<Money, 3> latest_;
};

long fee(long amount);

}  // namespace ledger
