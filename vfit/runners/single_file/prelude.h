/* What instrumented text calls; runtime.c defines it. */
extern _Bool __vfit_on[], __vfit_refills;
int __vfit_hit(unsigned);
void __vfit_cover(unsigned);
int __vfit_flip(int);
char __vfit_enter(void);
void __vfit_leave(char *);
void __vfit_refill(const volatile void *, __SIZE_TYPE__);
void __vfit_excuse(const volatile void *);
#define __vfit_frame char __vfit_open __attribute__((cleanup(__vfit_leave))) = __vfit_enter();
#define __vfit_fresh(x) (__vfit_refills ? __vfit_refill(&x, sizeof x) : (void)0)
/* Clang fills a variable with its pattern before it runs an initializer that reads it. */
#define __vfit_unset(x) (__vfit_fresh(x), __vfit_excuse(&x), x)
/* `?:` would change a value of another type, so that such a mutant must not compile. */
#define __vfit_alike(new, old) ((void)sizeof(char[2 * __builtin_types_compatible_p( \
  __typeof__(0 ? new : new), __typeof__(0 ? old : old)) - 1]), new)
#line 1
