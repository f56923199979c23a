
/* Follows a program's text, so that the call of reach_error is its only way to fail. */
#if defined VFIT_CBMC
#define VFIT_FAIL __CPROVER_assert(0, VFIT_VIOLATION);
#define VFIT_STOP __CPROVER_assume(0);
/* CBMC's trace leaves out some calls of functions without a body, but never an assignment. The byte
 * of an uninitialized _Bool can hold any value, hence the comparison. */
#define VFIT_CHOOSE(function, type)                          \
  static type __vfit_input##function;                        \
  type value;                                                \
  if (__builtin_types_compatible_p(type, _Bool)) value = value != 0; \
  __vfit_input##function = value;
#elif defined VFIT_ESBMC
#define VFIT_FAIL __ESBMC_assert(0, VFIT_VIOLATION);
#define VFIT_STOP __ESBMC_assume(0);
#define VFIT_CHOOSE(function, type) type value;
#elif defined VFIT_EVA
#define VFIT_FAIL Frama_C_show_each_reach_error();
#define VFIT_STOP for (;;);
#define VFIT_CHOOSE(function, type) static volatile type value;
#endif

void __vfit_error(void) {
#ifdef VFIT_K
  if (!__vfit_assuming)
#endif
  VFIT_FAIL
  VFIT_STOP
}

#ifdef VFIT_ASSERT_FAIL
void __vfit_abort(const char *a, const char *b, unsigned int c, const char *d) { VFIT_STOP }
#endif
#ifdef VFIT_ASSUME
void __VERIFIER_assume(int holds) { if (!holds) { VFIT_STOP } }
#endif

#define VFIT_WHOLE(function, type) \
  __typeof__(function()) function(void) { VFIT_CHOOSE(function, type) return (__typeof__(function()))value; }
#define VFIT_WIDE VFIT_WHOLE
#define VFIT_REAL VFIT_WHOLE
#define VFIT_MEMORY(function, type)                       \
  void function(void *place, __typeof__(sizeof 0) size) { \
    for (type *byte = place; size > 0; size--) {          \
      VFIT_CHOOSE(function, type)                         \
      *byte++ = value;                                    \
    }                                                     \
  }
