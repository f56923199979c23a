/* Follows a program whose main and exit have been renamed, and fails a run that does not end with
 * the result that result.py gives. Without VFIT_HARNESS it is for a verifier, which sees no output.
 */
#undef main
#undef exit
static long long __vfit_status;

#ifdef VFIT_HARNESS
long __vfit_system(long, ...) __asm__("syscall");
int __vfit_flush(void *) __asm__("fflush");
int __vfit_at_exit(void (*)(void)) __asm__("atexit");
void __vfit_finalize(void *) __asm__("__cxa_finalize");
#define VFIT_CALL(in_64_bits, in_32_bits, ...) \
  __vfit_system(sizeof(long) == 8 ? in_64_bits : in_32_bits, __VA_ARGS__)
#define VFIT_READ(...) VFIT_CALL(0, 3, __VA_ARGS__)
#define VFIT_WRITE(...) VFIT_CALL(1, 4, __VA_ARGS__)
#define VFIT_DUP2(...) VFIT_CALL(33, 63, __VA_ARGS__)
#define VFIT_DIFFERS(part) \
  { VFIT_WRITE(100, "Not as expected: " part "\n", sizeof part + 17); __builtin_abort(); }
#define VFIT_STOP VFIT_CALL(231, 252, 0);

/* Both streams go to a file, and from there to standard output when the run ends. */
static void __vfit_keep_output(void) {
  VFIT_DUP2(1, 100);
  VFIT_DUP2(VFIT_CALL(319, 356, "output", 0), 101);
  VFIT_DUP2(101, 1);
  VFIT_DUP2(101, 2);
}

static unsigned long long __vfit_output(void) {
  unsigned long long __vfit_hash = 0;
  __vfit_flush(0);
  VFIT_CALL(8, 19, 101, 0L, 0);
  for (unsigned char __vfit_byte; VFIT_READ(101, &__vfit_byte, 1L) > 0;) {
    VFIT_WRITE(100, &__vfit_byte, 1L);
    __vfit_hash = (__vfit_hash ^ __vfit_byte) * 0x100000001b3u + 1;
  }
  return __vfit_hash;
}
#else
#define VFIT_DIFFERS(part) { extern void reach_error(); reach_error(); }
#define VFIT_STOP { extern void abort(void); abort(); }
#endif

static void __vfit_check(void) {
#ifdef VFIT_HARNESS
  unsigned long long __vfit_printed = __vfit_output();
  if (!VFIT_ANY_OUTPUT && __vfit_printed != VFIT_OUTPUT) VFIT_DIFFERS("output")
#endif
  if (__vfit_status != VFIT_STATUS) VFIT_DIFFERS("exit status")
  if (__vfit_globals(0) != VFIT_GLOBALS) VFIT_DIFFERS("globals")
  VFIT_STOP
}

#define VFIT_OUT_OF_INPUTS __vfit_status = -1; __vfit_check();

void __vfit_exit(int __vfit_given) {
  __vfit_status = __vfit_given & 0xff;
#ifdef VFIT_HARNESS
  __vfit_finalize(0);
#endif
  __vfit_check();
}

int main(void) {
  static char *__vfit_arguments[] = {"program", 0};
#ifdef VFIT_HARNESS
  __vfit_keep_output();
  __vfit_at_exit(__vfit_check); /* before the C library's own handlers, and after the program's */
#endif
  __vfit_exit(VFIT_CALL_OF_MAIN);
}
