/* Stands in front of each rewritten file; runtime.c and core.c define it. It must suit C89 and C++. */
#ifndef __vfit_alike
#ifdef __cplusplus
extern "C" {
#define __vfit_alike(now, before) static_cast<__typeof__(1 ? before : before)>(now)
#else
/* `?:` would change a value of another type, so that such a mutant must not compile. */
#define __vfit_alike(now, before) ((void)sizeof(char[2 * __builtin_types_compatible_p( \
  __typeof__(0 ? now : now), __typeof__(0 ? before : before)) - 1]), now)
#endif
#pragma GCC visibility push(default)
extern char __vfit_on[];
int __vfit_stays_on(unsigned) __attribute__((__nothrow__));
int __vfit_flip(int);
#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#define __vfit_fresh(x) (void)0
#define __vfit_unset(x) x
#endif
