/* What the runtimes of single files and of projects share: steps, switches, flips and signals.
 * Each runtime is compiled as one unit that starts with this file.
 */
#define _GNU_SOURCE
#include <signal.h>
#include <stdint.h>

enum { MAX_SWITCHES = 1 << 20, SIGNAL_STACK_BYTES = 1 << 16 };

struct Counts { uint64_t steps, evaluations, flipped_at; };

_Bool __vfit_on[MAX_SWITCHES];

/* The evaluation, counted from 1, at which __vfit_flip negates its condition. */
static uint64_t flipped;

/* Each runtime defines these. */
static struct Counts *counts(void);
static uint64_t step_limit(void);
static void end_as_hung(void);
static void on_signal(int number, siginfo_t *info, void *context);

static void spend(uint64_t steps) {
  if ((counts()->steps += steps) > step_limit()) end_as_hung();
}

int __vfit_flip(int holds) {
  if (++counts()->evaluations != flipped) return holds;
  counts()->flipped_at = counts()->steps;
  return !holds;
}

/* The handler gets a stack of its own, so that it also runs after a stack overflow. */
static void catch_signals(const int *numbers, int flags, void *stack) {
  struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK | flags};
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = SIGNAL_STACK_BYTES}, 0);
  for (; *numbers; numbers++) sigaction(*numbers, &action, 0);
}
