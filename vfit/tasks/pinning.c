
/* Follows a program's text, and makes its input functions return the values that pinning.py gives. */
#define VFIT_ABORT extern void abort(void); abort();
#define VFIT_EXIT extern void exit(int); exit(0);
static const unsigned long long __vfit_inputs[] = {VFIT_LOW_HALVES 0};
static unsigned __vfit_taken;

static unsigned long long __vfit_next(void) {
  if (__vfit_taken + 1 >= sizeof __vfit_inputs / sizeof *__vfit_inputs) { VFIT_PAST_THE_END }
  return __vfit_inputs[__vfit_taken++];
}

#define VFIT_RESULT(function) __typeof__(function())
#define VFIT_WHOLE(function, type) \
  VFIT_RESULT(function) function(void) { return (VFIT_RESULT(function))(type)__vfit_next(); }
#define VFIT_WIDE(function, type)                                        \
  VFIT_RESULT(function) function(void) {                                 \
    static const unsigned long long high[] = {VFIT_HIGH_HALVES 0};       \
    unsigned __int128 low = __vfit_next();                               \
    return (type)((unsigned __int128)high[__vfit_taken - 1] << 64 | low); \
  }
#define VFIT_REAL(function, type)                           \
  VFIT_RESULT(function) function(void) {                    \
    union { unsigned long long bits; double real; } input;  \
    input.bits = __vfit_next();                             \
    return (type)input.real;                                \
  }
#define VFIT_MEMORY(function, type)                                           \
  void function(void *place, __typeof__(sizeof 0) size) {                     \
    for (type *byte = place; size > 0; size--) *byte++ = (type)__vfit_next(); \
  }
