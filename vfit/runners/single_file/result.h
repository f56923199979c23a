/* Follows a program's text. result.py adds __vfit_globals, which hashes the numbers in its globals. */
#if defined __clang__
#define VFIT_UNCHECKED __attribute__((no_sanitize("address", "undefined", "coverage")))
#else
#define VFIT_UNCHECKED
#endif
#define VFIT_MIX(number)                                                         \
  __vfit_hash = (__vfit_hash ^ (unsigned long long)(number)) * 0x100000001b3u + 1, \
  __vfit_hash ^= __vfit_hash >> 32;
/* All NaNs count as one value. */
#define VFIT_MIX_REAL(number) {                                                  \
  union { double __vfit_real; unsigned long long __vfit_bits; } __vfit_as;       \
  __vfit_as.__vfit_real = (number);                                              \
  VFIT_MIX(__vfit_as.__vfit_real == __vfit_as.__vfit_real ? __vfit_as.__vfit_bits : ~0ull) }
#define VFIT_EACH(index, length) for (unsigned long index = 0; index < length; index++)
