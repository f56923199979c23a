/* Stands in front of a program whose elements can be set free, for CBMC. See relaxation.py. */
#ifdef __CPROVER__
#define VFIT_REQUIRE(holds) __CPROVER_assume(holds)
#define main __vfit_main
#define exit __vfit_exit
#else /* Clang looks for calls that have no model */
#define VFIT_REQUIRE(holds) (void)(holds)
#define VFIT_FREE(mark) 0
#endif
#define abort __vfit_abort
#define __assert_fail __vfit_assert_fail

/* The elements that are set free. */
static int __vfit_chosen[3];
static long long __vfit_any_whole(void) { long long any; return any; }
static double __vfit_any_real(void) { double any; return any; }
static long long __vfit_whole(_Bool is_free, long long value) { return is_free ? __vfit_any_whole() : value; }
static double __vfit_real(_Bool is_free, double value) { return is_free ? __vfit_any_real() : value; }

/* Only the assertions that fail and the declarations without a value have marks. */
static _Bool __vfit_stays_unset;
static unsigned __vfit_watched, __vfit_checks;
static int __vfit_mark(unsigned mark, _Bool is_free) {
  __vfit_checks += mark == __vfit_watched, __vfit_stays_unset = is_free;
  return 0;
}
#define __vfit_hit(mark) __vfit_mark(mark, VFIT_FREE(mark))
#define __vfit_cover __vfit_hit
#define __vfit_frame
/* As in a native run. A large array keeps any value. */
#define __vfit_fresh(x) (__vfit_stays_unset || sizeof x > 1024 ? 0 : __builtin_memset((void *)&x, 0xaa, sizeof x))

/* Standard input and output. For each offset, a table has the first offset from there that holds no
 * blank, the number that starts at it, and where that number ends. */
struct __vfit_text { const unsigned char *bytes; const short *skip, *number_end, *line_end; const long long *number; };
static struct __vfit_text __vfit_in, __vfit_out;
static short __vfit_read, __vfit_printed;

static int __vfit_get(void) { return __vfit_in.bytes[__vfit_read] ? __vfit_in.bytes[__vfit_read++] : -1; }
static int __vfit_skip(void) { return __vfit_read = __vfit_in.skip[__vfit_read], 1; }
static int __vfit_match(int byte) { return __vfit_in.bytes[__vfit_read] == byte && ++__vfit_read; }
static int __vfit_has_number(void) { return __vfit_skip(), __vfit_in.number_end[__vfit_read] > __vfit_read; }

static long long __vfit_get_number(void) {
  long long number = __vfit_in.number[__vfit_read];
  __vfit_read = __vfit_in.number_end[__vfit_read];
  return number;
}

static int __vfit_get_word(char *to) {
  if (__vfit_skip(), !__vfit_in.bytes[__vfit_read]) return 0;
  while (__vfit_in.bytes[__vfit_read] > ' ') *to++ = __vfit_get();
  return *to = 0, 1;
}

static char *__vfit_get_line(char *start) {
  char *to = start;
  if (!__vfit_in.bytes[__vfit_read]) return 0;
  while (__vfit_read < __vfit_in.line_end[__vfit_read]) *to++ = __vfit_get();
  return __vfit_get(), *to = 0, start;
}

/* Blanks do not count in the output. */
static void __vfit_put(unsigned char byte) {
  if (byte == ' ' || (byte >= '\t' && byte <= '\r')) return;
  __vfit_printed = __vfit_out.skip[__vfit_printed];
  VFIT_REQUIRE(byte && __vfit_out.bytes[__vfit_printed++] == byte);
}

static void __vfit_put_text(const char *text) { while (*text) __vfit_put(*text++); }

static void __vfit_put_number(long long number) {
  __vfit_printed = __vfit_out.skip[__vfit_printed];
  if (number >= 0 && number <= 9) return __vfit_put('0' + number);
  VFIT_REQUIRE(__vfit_out.number_end[__vfit_printed] > __vfit_printed && __vfit_out.number[__vfit_printed] == number);
  __vfit_printed = __vfit_out.number_end[__vfit_printed];
}

/* A call that is set free prints any part of what the line should still hold. */
static void __vfit_put_any(void) {
  short end;
  VFIT_REQUIRE(__vfit_printed <= end && end <= __vfit_out.line_end[__vfit_out.skip[__vfit_printed]]);
  __vfit_printed = end;
}
