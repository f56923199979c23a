#include "ledger.h"

#include <gtest/gtest.h>

using namespace ledger;

TEST(Account, StartsEmpty) { EXPECT_EQ(Account(0).balance(), 0); }
TEST(Account, RefusesANegativeOverdraft) { EXPECT_THROW(Account(-1), std::invalid_argument); }
TEST(Account, AddsBookings) { EXPECT_EQ(Account(0).book(3).book(Money{-50}).balance(), 250); }

TEST(Account, StopsAtTheOverdraft) {
  Account account(100);
  account.book(-1);
  EXPECT_THROW(account.book(Money{-1}), std::range_error);
}

TEST(Account, RemembersThreeBookings) {
  EXPECT_EQ(Account(0).book(9).book(-1).book(2).book(3).recent_turnover(), 600);
}

TEST(Transfer, CostsTheFee) {
  Account from(0), to(0);
  EXPECT_TRUE(from.book(20).transfer(to, Money{1000}));
  EXPECT_EQ(from.balance(), 975);
  EXPECT_EQ(to.balance(), 1000);
}

TEST(Transfer, NeedsCover) {
  Account from(0), to(0);
  EXPECT_FALSE(from.transfer(to, Money{1}));
}

TEST(Fee, GrowsByTier) {
  EXPECT_EQ(fee(999), 0);
  EXPECT_EQ(fee(10000), 50);
}
