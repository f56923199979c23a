/* The runtime of matrix.py's plain way: one process runs one test. It shares no code with vfit's.
 * Standard input holds a BatchTest, and standard error gets its row, without the output's hash.
 */
#include <malloc.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { ENDED, EXHAUSTED, FAILED, REJECTED, UNDEFINED, CRASHED, STACK_OVERFLOW, HUNG, FLOODED,
       OUT_OF_MEMORY, TIMED_OUT };

_Bool __vfit_on[1], __vfit_refills;
static struct { uint64_t count, max_steps, watched, stdin_size, flipped; char data[9 << 16]; } test;
static uint64_t steps, taken, allocated, hits[MARKS];
static uint32_t depth, frames[1024];
static char *stack_top;

static _Noreturn void end(int outcome) {
  static struct { uint64_t outcome, steps, output, status, globals, place, watched, flips[2]; char covered[MARKS]; } row;
  row.outcome = outcome, row.steps = steps, row.watched = hits[test.watched];
  for (int seen = 0; depth > 0 && seen < 32; seen++, depth--) {
    row.place = row.place * 1000003 + frames[depth % 1024];
    row.watched -= outcome == EXHAUSTED && frames[depth % 1024] == test.watched;
  }
  for (int mark = 0; mark < MARKS; mark++) row.covered[mark] = hits[mark] > 0;
  if (outcome <= REJECTED) fflush(stdout);
  syscall(SYS_write, 2, &row, 72 + MARKS);
  _exit(0);
}

void __real_exit(int);
void __wrap_exit(int status) { __real_exit(status); }

int __vfit_hit(unsigned mark) {
  hits[frames[depth % 1024] = mark]++;
  if (++steps > test.max_steps) end(HUNG);
  return 0;
}

void __vfit_cover(unsigned mark) { hits[mark]++; }
void __vfit_refill(void) {}
char __vfit_enter(void) { return frames[++depth % 1024] = -1; }
void __vfit_leave(char *frame) { depth--; }
void __vfit_error(void) { end(FAILED); }
__attribute__((weak)) void __vfit_abort(void) { end(REJECTED); }
__attribute__((weak)) void __vfit_assert_fail(void) { end(REJECTED); }
__attribute__((weak)) void __VERIFIER_assume(int holds) { if (!holds) end(REJECTED); }
__attribute__((weak)) void __VERIFIER_atomic_begin(void) {}
__attribute__((weak)) void __VERIFIER_atomic_end(void) {}

static long double input(void) {
  if (taken == test.count) end(EXHAUSTED);
  void *value = test.data + test.count + 8 * taken;
  switch (test.data[taken++]) {
  case 'd': return *(double *)value;
  case 'q': return *(int64_t *)value;
  default: return *(uint64_t *)value;
  }
}

#define VFIT_WHOLE(function, type)                                           \
  __attribute__((weak)) int64_t function(void) {                             \
    long double value = input();                                             \
    return (type)(value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value);   \
  }
#define VFIT_REAL(function, type) __attribute__((weak)) type function(void) { return input(); }
#define VFIT_WIDE(function, type)
#define VFIT_MEMORY(function, type)
INPUT_FUNCTIONS

void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void *, size_t);

static void charge(uint64_t size) {
  if (!stack_top) return;
  if (size > 256 << 20 || (allocated += size + 16) > 256 << 20) end(OUT_OF_MEMORY);
  if ((steps += size / 256) > test.max_steps) end(HUNG);
}

static void *patterned(char *block, size_t from) {
  for (size_t size = malloc_usable_size(block); from < size;) block[from++] = 0xaa;
  return block;
}

void *__wrap_malloc(size_t size) { return charge(size), patterned(__real_malloc(size), 0); }
void *__wrap_calloc(size_t n, size_t size) { return charge((uint64_t)n * size), __real_calloc(n, size); }

void *__wrap_realloc(void *block, size_t size) {
  size_t kept = malloc_usable_size(block);
  return charge(size), patterned(__real_realloc(block, size), kept);
}

static void on_signal(int number, siginfo_t *info, void *context) {
  int is_overflow = number == SIGSEGV && (uintptr_t)(stack_top - (char *)info->si_addr) < 16 << 20;
  end(number == SIGILL ? UNDEFINED : number == SIGALRM ? TIMED_OUT : is_overflow ? STACK_OVERFLOW : CRASHED);
}

static void on_exit_call(void) { end(ENDED); }
int __real_main(int, char **, char **);

int __wrap_main(void) {
  static char stack[1 << 16];
  long got, size = 0;
  while ((got = syscall(SYS_read, 0, (char *)&test + size, sizeof test - size)) > 0) size += got;
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, 0);
  struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  for (int *each = (int[]){SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGALRM, 0}; *each; each++)
    sigaction(*each, &action, 0);
  atexit(on_exit_call);
  alarm(10);
  stack_top = __builtin_frame_address(0);
  __real_main(1, (char *[]){"program", 0}, (char *[]){0});
  end(ENDED);
}
