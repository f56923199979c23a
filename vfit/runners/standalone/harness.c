
/* Follows the program, and gives it the inputs that run-tests has put into build/inputs.
 * Only a run that ends well writes build/report. A call of reach_error aborts it.
 */
#define VFIT_OWN __attribute__((no_instrument_function))
void *__vfit_open(const char *, const char *) __asm__("fopen");
__SIZE_TYPE__ __vfit_read(void *, __SIZE_TYPE__, __SIZE_TYPE__, void *) __asm__("fread");
__SIZE_TYPE__ __vfit_write(const void *, __SIZE_TYPE__, __SIZE_TYPE__, void *) __asm__("fwrite");
int __vfit_flush(void *) __asm__("fflush");
void __vfit_quit(int) __asm__("_exit");
#ifndef VFIT_DUMP
#define __vfit_dump() (void)0
#endif

VFIT_OWN static void __vfit_report(unsigned long long is_exhausted) {
  unsigned long long report[] = {is_exhausted, VFIT_GLOBALS};
  __vfit_write(report, sizeof report, 1, __vfit_open("build/report", "wb"));
  __vfit_flush(0);
}

VFIT_OWN __attribute__((destructor)) static void __vfit_at_end(void) { __vfit_report(0); }

union __vfit_input { unsigned long long halves[2]; double real; };

VFIT_OWN static union __vfit_input __vfit_next(void) {
  static void *inputs;
  union __vfit_input next;
  if (!inputs) inputs = __vfit_open("build/inputs", "rb");
  if (__vfit_read(&next, sizeof next, 1, inputs) != 1) __vfit_report(1), __vfit_dump(), __vfit_quit(0);
  return next;
}

#define VFIT_INPUT(function) VFIT_OWN __typeof__(function()) function(void)
#define VFIT_WHOLE(function, type) \
  VFIT_INPUT(function) { return (__typeof__(function()))(type)__vfit_next().halves[0]; }
#define VFIT_REAL(function, type) VFIT_INPUT(function) { return (type)__vfit_next().real; }
#define VFIT_WIDE(function, type)                                              \
  VFIT_INPUT(function) {                                                       \
    union __vfit_input next = __vfit_next();                                   \
    return (type)((unsigned __int128)next.halves[1] << 64 | next.halves[0]);   \
  }
#define VFIT_MEMORY(function, type)                                                  \
  VFIT_OWN void function(void *place, __typeof__(sizeof 0) size) {                   \
    for (type *byte = place; size > 0; size--) *byte++ = __vfit_next().halves[0];    \
  }

VFIT_OWN void __cyg_profile_func_exit(void *function, void *caller) {}
VFIT_OWN void __cyg_profile_func_enter(void *function, void *caller) {
  if (function == (void *)VFIT_FAILURE) __vfit_flush(0), __builtin_abort();
}
