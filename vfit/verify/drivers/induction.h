/* Stands before a program that induction.py has changed. VFIT_K is the k of the k-induction. */
int __vfit_assuming; /* while this is above 0, a failure ends the path and does not count */

#define VFIT_OPEN { int __vfit_round = 0;
#define VFIT_CLOSE }
#define VFIT_FORGET(variable) { __typeof__(variable) __vfit_any; variable = __vfit_any; }
#define VFIT_ROUND(forgetting) ({                          \
  if (__vfit_round == VFIT_K) { forgetting __vfit_assuming++; } \
  if (__vfit_round == 2 * VFIT_K) __vfit_assuming--;       \
  __ESBMC_assume(__vfit_round++ <= 2 * VFIT_K);            \
  0;                                                       \
})
