/* What properties.py inserts into programs. Each is one line, so that line numbers stay. */
#define REACH_ERROR ({ extern void reach_error(); reach_error(); 0; })
#define ERROR_HOOK extern void __vfit_error(void); __vfit_error();
