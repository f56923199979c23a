/* Has a run that crashes, aborts or is stopped write its coverage too, for gcov and llvm-cov.
 * It includes no header, since the program may declare the same names in its own way.
 */
#if !defined __ASSEMBLER__ && !defined VFIT_DUMP
#define VFIT_DUMP __attribute__((no_instrument_function, no_profile_instrument_function))

struct __vfit_action { void (*handle)(int); char mask[128]; int flags; void (*restore)(void); };
struct __vfit_stack { void *start; int flags; __SIZE_TYPE__ size; };
#ifdef __cplusplus
extern "C" {
#endif
int __vfit_set_action(int, const struct __vfit_action *, struct __vfit_action *) __asm__("__sigaction");
int __vfit_set_stack(const struct __vfit_stack *, void *) __asm__("sigaltstack");
int __vfit_raise(int) __asm__("gsignal");
__attribute__((weak)) void __gcov_dump(void), __gcov_reset(void);
__attribute__((weak)) int __llvm_profile_dump(void);
#ifdef __cplusplus
}
#endif

static struct __vfit_action __vfit_earlier[16];

VFIT_DUMP static void __vfit_dump(void) {
  if (__gcov_dump) __gcov_dump(), __gcov_reset();
  if (__llvm_profile_dump) __llvm_profile_dump();
}

/* Each shared library has its own counters, so the earlier handlers get their turn. */
VFIT_DUMP static void __vfit_on_signal(int number) {
  __vfit_dump();
  __vfit_set_action(number, &__vfit_earlier[number], 0);
  __vfit_raise(number);
}

VFIT_DUMP __attribute__((constructor)) static void __vfit_catch_signals(void) {
  enum { ILL = 4, TRAP = 5, ABRT = 6, BUS = 7, FPE = 8, SEGV = 11, TERM = 15, ON_STACK = 1 << 27 };
  static const int numbers[] = {ILL, TRAP, ABRT, BUS, FPE, SEGV, TERM};
  static char room[1 << 16];
  static const struct __vfit_stack stack = {room, 0, sizeof room};
  static const struct __vfit_action action = {__vfit_on_signal, {0}, ON_STACK, 0};
  unsigned at;
  __vfit_set_stack(&stack, 0);
  for (at = 0; at < sizeof numbers / sizeof *numbers; at++)
    __vfit_set_action(numbers[at], &action, &__vfit_earlier[numbers[at]]);
}
#endif
