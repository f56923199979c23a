#include "ledger.h"

namespace ledger {

Money operator+(Money left, Money right) { return Money{left.cents + right.cents}; }

Account::Account(long overdraft) : overdraft_(overdraft) {
  if (overdraft < 0) {
    throw std::invalid_argument("the overdraft is negative");
  }
}

Account &Account::book(Money amount) {
  if (auto after = balance_ + amount; after.cents < -overdraft_) {
    throw std::range_error("beyond the overdraft");
  }
  balance_ = balance_ + amount;
  latest_.push(amount);
  return *this;
}

Account &Account::book(long euros) { return book(Money{ledger::cents(euros)}); }

bool Account::transfer(Account &to, Money amount) {
  auto due = amount.cents + fee(amount.cents);
  try {
    book(Money{-due});
  } catch (const std::range_error &) {
    return false;
  }
  to.book(amount);
  return true;
}

long Account::recent_turnover() const {
  long sum = 0;
  for (const Money &each : latest_) {
    sum += each.cents < 0 ? -each.cents : each.cents;
  }
  return sum;
}

long fee(long amount) {
  const int tiers = 2;
  static const long from[tiers] = {cents(10), cents(100)};
  static_assert(tiers > 0);
  long total = 0;
  for (int tier = 0; tier < tiers && amount >= from[tier]; ++tier) {
    total += 25;
  }
  return total;
}

}  // namespace ledger
