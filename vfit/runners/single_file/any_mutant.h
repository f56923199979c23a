/* Stands for prelude.h in a program that has switches and no marks, and goes to a verifier. */
static int __vfit_chosen;
#define __vfit_choose { int __vfit_any; __vfit_chosen = __vfit_any; }
#define __vfit_frame
#define __vfit_fresh(x)
#define __vfit_alike(new, old) new
#line 1
