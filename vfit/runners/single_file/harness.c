
/* What makes this file stand alone. Fresh heap memory holds the pattern that it has in vfit. */
void __vfit_error(void) { __builtin_abort(); }
#ifdef VFIT_ASSUME
void __VERIFIER_assume(int holds) { if (!holds) __builtin_abort(); }
#endif

__SIZE_TYPE__ __vfit_size(void *) __asm__("malloc_usable_size");
void *__real_malloc(__SIZE_TYPE__), *__real_realloc(void *, __SIZE_TYPE__);

static void *__vfit_filled(char *block, __SIZE_TYPE__ from) {
  if (block && __vfit_size(block) > from)
    __builtin_memset(block + from, 0xaa, __vfit_size(block) - from);
  return block;
}

void *__wrap_malloc(__SIZE_TYPE__ size) { return __vfit_filled(__real_malloc(size), 0); }

void *__wrap_realloc(void *block, __SIZE_TYPE__ size) {
  __SIZE_TYPE__ kept = __vfit_size(block);
  return __vfit_filled(__real_realloc(block, size), kept);
}
