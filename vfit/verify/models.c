
/* Follows a program's text. models.py renames each of these functions that the program uses, by a
 * macro, so that a verifier reads the definition here in place of its own. The locale is "C".
 */
typedef __typeof__(sizeof 0) __vfit_size;

/* An uninitialized variable holds any value, for every verifier. */
#define VFIT_ANY_VALUE(function) \
  __typeof__(function()) function(void) { __typeof__(function()) value; return value; }

#ifdef rand
int rand(void) { unsigned value; return value >> 1; }
#endif
#ifdef clock
long clock(void) {
  static long latest;
  long now;
  return latest = now > latest ? now : latest;
}
#endif
#ifdef time
long time(long *place) {
  static long latest;
  long now;
  latest = now > latest ? now : latest;
  if (place) *place = latest;
  return latest;
}
#endif

#ifdef abs
int abs(int value) { return value < 0 ? -value : value; }
#endif
#ifdef labs
long labs(long value) { return value < 0 ? -value : value; }
#endif
#ifdef llabs
long long llabs(long long value) { return value < 0 ? -value : value; }
#endif

/* A stable sort, as the C library's is while it has the memory. */
#ifdef qsort
void qsort(void *base, __vfit_size count, __vfit_size size, int (*compare)(const void *, const void *)) {
  unsigned char *bytes = base;
  for (__vfit_size end = 1; end < count; end++)
    for (__vfit_size at = end; at > 0 && compare(bytes + (at - 1) * size, bytes + at * size) > 0; at--)
      for (__vfit_size byte = at * size; byte < (at + 1) * size; byte++) {
        unsigned char kept = bytes[byte];
        bytes[byte] = bytes[byte - size];
        bytes[byte - size] = kept;
      }
}
#endif

/* C fixes only the sign of a comparison, and only whether a class of characters gives 0. */
#define VFIT_COMPARE(goes_on)                                         \
  const unsigned char *a = (const void *)left, *b = (const void *)right; \
  for (__vfit_size at = 0; goes_on; at++)                             \
    if (a[at] != b[at]) return a[at] < b[at] ? -VFIT_POSITIVE : VFIT_POSITIVE; \
  return 0;
#define VFIT_POSITIVE ({ unsigned short any; any + 1; })

#ifdef memcmp
int memcmp(const void *left, const void *right, __vfit_size size) { VFIT_COMPARE(at < size) }
#endif
#ifdef strcmp
int strcmp(const char *left, const char *right) { VFIT_COMPARE(at == 0 || a[at - 1]) }
#endif
#ifdef strncmp
int strncmp(const char *left, const char *right, __vfit_size size) {
  VFIT_COMPARE(at < size && (at == 0 || a[at - 1]))
}
#endif
#ifdef strlen
__vfit_size strlen(const char *text) {
  __vfit_size length = 0;
  while (text[length]) length++;
  return length;
}
#endif
#ifdef strcpy
char *strcpy(char *to, const char *from) {
  for (__vfit_size at = 0; (to[at] = from[at]); at++) {}
  return to;
}
#endif
#ifdef strncpy
char *strncpy(char *to, const char *from, __vfit_size size) {
  for (__vfit_size at = 0; at < size; at++) to[at] = at > 0 && !to[at - 1] ? 0 : from[at];
  return to;
}
#endif
#ifdef strcat
char *strcat(char *to, const char *from) {
  char *end = to;
  while (*end) end++;
  while ((*end++ = *from++)) {}
  return to;
}
#endif
#ifdef strchr
char *strchr(const char *text, int wanted) {
  for (; *text != (char)wanted; text++)
    if (!*text) return 0;
  return (char *)text;
}
#endif

#define VFIT_IN(low, high) (c >= low && c <= high)
#define VFIT_CLASS(function, holds) int function(int c) { return holds ? VFIT_POSITIVE : 0; }
#ifdef isdigit
VFIT_CLASS(isdigit, VFIT_IN('0', '9'))
#endif
#ifdef isupper
VFIT_CLASS(isupper, VFIT_IN('A', 'Z'))
#endif
#ifdef islower
VFIT_CLASS(islower, VFIT_IN('a', 'z'))
#endif
#ifdef isalpha
VFIT_CLASS(isalpha, VFIT_IN('a', 'z') || VFIT_IN('A', 'Z'))
#endif
#ifdef isalnum
VFIT_CLASS(isalnum, VFIT_IN('a', 'z') || VFIT_IN('A', 'Z') || VFIT_IN('0', '9'))
#endif
#ifdef isspace
VFIT_CLASS(isspace, VFIT_IN('\t', '\r') || c == ' ')
#endif
#ifdef toupper
int toupper(int c) { return VFIT_IN('a', 'z') ? c - 32 : c; }
#endif
#ifdef tolower
int tolower(int c) { return VFIT_IN('A', 'Z') ? c + 32 : c; }
#endif
