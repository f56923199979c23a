// SPDX-License-Identifier: Apache-2.0

extern void abort(void);
extern unsigned char __VERIFIER_nondet_uchar(void);

void reach_error(void) { abort(); }
void assume_abort_if_not(int holds) { if (!holds) abort(); }
void __VERIFIER_assert(int holds) { if (!holds) reach_error(); }

#pragma vfit specification(main, crash)

// A transfer between accounts on different sites, made atomic by two-phase commit. A site may
// crash at either phase, and then recovers from its log.

#define SITES 3
#define LIMIT 12

enum record { NOTHING, PREPARED, COMMITTED, ABORTED };
enum failure { BEFORE_VOTE, AFTER_VOTE, FAILURE_ODDS = 8 };

struct site {
  int balance;
  int change;
  int locked;
  int up;
  enum record log;
};

struct site sites[SITES];
enum record decision;
int acknowledgements;

void enlist(struct site *site, int change) {
  site->change = change;
  site->up = 1;
}

void crash(struct site *site) {
  site->up = 0;
  site->locked = 0;
}

int prepare(struct site *site) {
  int result = site->balance + site->change;
  if (!site->up) {
    return 0;
  }
  if (result < 0) {
    site->log = ABORTED;
    return 0;
  }
  site->locked = 1;
  site->log = PREPARED;
  return 1;
}

void conclude(struct site *site, enum record verdict) {
  if (verdict == COMMITTED) {
    __VERIFIER_assert(site->log == PREPARED && site->locked);
    site->balance += site->change;
  }
  site->log = verdict;
  site->change = 0;
  site->locked = 0;
  acknowledgements++;
}

void recover(struct site *site) {
  site->up = 1;
  if (site->log == PREPARED) {
    site->locked = 1;
    conclude(site, decision);
  } else {
    conclude(site, ABORTED);
  }
}

void collect_votes(int count, const int *failures) {
  int votes = 0;
  for (int i = 0; i < count; i++) {
    if (failures[i] == BEFORE_VOTE) {
      crash(&sites[i]);
    }
    votes += prepare(&sites[i]);
    if (failures[i] == AFTER_VOTE) {
      crash(&sites[i]);
    }
  }
  if (votes == count) {
    decision = COMMITTED;
  } else {
    decision = ABORTED;
  }
}

void announce(int count) {
  for (int i = 0; i < count; i++) {
    if (sites[i].up) {
      conclude(&sites[i], decision);
    }
  }
  for (int i = 0; i < count && acknowledgements < count; i++) {
    if (!sites[i].up) {
      recover(&sites[i]);
    }
  }
}

// The payer bears the fee, which goes to a third site.
int transfer(int amount, int fee, const int *failures) {
  int count = 2;
  enlist(&sites[0], -amount - fee);
  enlist(&sites[1], amount);
  if (fee > 0) {
    enlist(&sites[2], fee);
    count = 3;
  }
  collect_votes(count, failures);
  announce(count);
  return count;
}

int main(void) {
  int before[SITES];
  int failures[SITES];
  int amount = __VERIFIER_nondet_uchar() % 4;
  int fee = __VERIFIER_nondet_uchar() % 2;
  for (int i = 0; i < SITES; i++) {
    before[i] = __VERIFIER_nondet_uchar() % (LIMIT + 1);
    failures[i] = FAILURE_ODDS - 1 - __VERIFIER_nondet_uchar() % FAILURE_ODDS;
    sites[i].balance = before[i];
  }
  int count = transfer(amount, fee, failures);

  int done = decision == COMMITTED;
  __VERIFIER_assert(done == (before[0] >= amount + fee && before[1] + amount <= LIMIT
                             && failures[0] != BEFORE_VOTE && failures[1] != BEFORE_VOTE
                             && (!fee || (before[2] < LIMIT && failures[2] != BEFORE_VOTE))));
  __VERIFIER_assert(acknowledgements == count && count == 2 + fee);
  __VERIFIER_assert(sites[0].balance == before[0] - (done ? amount + fee : 0));
  __VERIFIER_assert(sites[1].balance == before[1] + (done ? amount : 0));
  __VERIFIER_assert(sites[2].balance == before[2] + (done ? fee : 0));
  for (int i = 0; i < count; i++) {
    __VERIFIER_assert(sites[i].log == (done ? COMMITTED : ABORTED));
    __VERIFIER_assert(sites[i].up == 1 && !sites[i].locked && sites[i].change == 0);
  }
  return 0;
}
