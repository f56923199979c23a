/* Gives a run's backward dynamic slice in place of its coverage (Agrawal and Horgan, 1990).
 *
 * An instance is one execution of a statement. The history lists the instances in their order, each
 * followed by the earlier ones that it depends on. Its index there is an instance's number.
 * A stdio program takes no inputs, so those of the request hold the output that it should print.
 */
#include <stdarg.h>

/* slices.py defines these after the program. A mark's controllers end where the next one's start. */
extern const unsigned __vfit_statements, __vfit_first_controller[], __vfit_controllers[];
extern const _Bool __vfit_returns[], __vfit_branches[];

enum { HISTORY = 1 << 25, PAGE = 1 << 10, PAGES = 1 << 16, TABLE = 4 * PAGES, CALLS = 1 << 18 };
static const uint32_t INSTANCE = 1u << 31, PRINTS = 1 << 30, REACHED = 1 << 29, MARK = (1 << 29) - 1;

static uint32_t *history, length = 1, current, last_output, last_branch, wrong_output, pages;
static _Bool is_done;
/* For each open function, the instance that called it. */
static uint32_t *callers;
/* For each byte, the instance that wrote it last. */
static struct Page { uint64_t key; uint32_t *writers; } *table;
static uint32_t *all_writers;

static void *fresh(size_t size) {
  return mmap(0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

static _Noreturn void give_up(void) {
  is_done = 1;
  clear(shared->hits, setup.marks * sizeof *shared->hits);
  shared->reply.outcome = OUT_OF_MEMORY;
  leave(0);
}

static uint32_t *writer_of(uint64_t address) {
  uint64_t key = address / PAGE + 1;
  struct Page *page = table + (key * 0x9e3779b97f4a7c15u >> 40) % TABLE;
  while (page->key && page->key != key) page = page + 1 == table + TABLE ? table : page + 1;
  if (!page->key) {
    if (pages == PAGES) give_up();
    *page = (struct Page){key, all_writers + (size_t)PAGE * pages++};
  }
  return page->writers + address % PAGE;
}

/* The latest instance of a statement at the present depth is kept beyond all real addresses. */
static uint32_t *latest(unsigned mark) {
  return writer_of((1ull << 60) + (uint64_t)depth * __vfit_statements + mark);
}

static void append(uint32_t entry) {
  if (length == HISTORY) give_up();
  history[length++] = entry;
}

static void depend_on(uint32_t instance) {
  if (instance && instance != current && history[length - 1] != instance) append(instance);
}

static void start_instance(unsigned mark) {
  current = length;
  append(INSTANCE | mark);
}

static void note_statement(unsigned mark) {
  if (mark >= __vfit_statements || is_done) return;
  uint32_t deciding = callers[depth];
  for (unsigned at = __vfit_first_controller[mark]; at < __vfit_first_controller[mark + 1]; at++)
    if (*latest(__vfit_controllers[at]) > deciding) deciding = *latest(__vfit_controllers[at]);
  start_instance(mark);
  depend_on(deciding);
  if (__vfit_branches[mark]) last_branch = *latest(mark) = current;
}

/* The last part of a `for` header runs after the body, and has no mark of its own. */
void __vfit_step_of(unsigned loop) {
  if (is_done) return;
  uint32_t deciding = *latest(loop);
  start_instance(loop);
  depend_on(deciding);
}

static void note_call(void) {
  if (!history) {
    history = fresh(HISTORY * sizeof *history), callers = fresh(CALLS * sizeof *callers);
    table = fresh(TABLE * sizeof *table), all_writers = fresh(sizeof *all_writers * PAGE * PAGES);
  }
  if (depth >= CALLS) give_up();
  callers[depth] = current;
}

/* The caller goes on as a new instance, so that every dependence points back in the history. */
static void note_return(void) {
  uint32_t caller = callers[depth + 1], last = current;
  if (!caller || is_done) return;
  unsigned mark = history[caller] & MARK;
  start_instance(mark);
  depend_on(caller);
  if (__vfit_returns[history[last] & MARK]) depend_on(last);
  if (__vfit_branches[mark]) last_branch = *latest(mark) = current;
}

static void note_read(const void *start, size_t size) {
  if (!current || is_done || !shared) return;
  for (uintptr_t at = (uintptr_t)start; size > 0; size--) depend_on(*writer_of(at++));
}

static void note_write(const void *start, size_t size) {
  if (!current || is_done || !shared) return;
  for (uintptr_t at = (uintptr_t)start; size > 0; size--) *writer_of(at++) = current;
}

/* Where the slice starts */

static uint64_t matched;

static void expect(unsigned char byte) {
  if (!wrong_output && (matched == request.given || values[matched++].bits != byte))
    wrong_output = current;
}

/* Each run of blanks counts as one space. */
static int printed(int result) {
  static off_t seen;
  static _Bool in_word;
  unsigned char chunk[512];
  if (!current || is_done) return result;
  fflush(stdout);
  for (long got; (got = pread(OUTPUT, chunk, sizeof chunk, seen)) > 0; seen += got) {
    history[last_output = current] |= PRINTS;
    for (unsigned char *byte = chunk; setup.stdio && byte < chunk + got; byte++) {
      _Bool is_blank = *byte == ' ' || (*byte >= '\t' && *byte <= '\r');
      if (in_word || !is_blank) expect(is_blank ? ' ' : *byte);
      in_word = !is_blank;
    }
  }
  return result;
}

/* Under the behaviour oracle, the result holds the exit status and the globals too. */
static void reach_result(void) {
  history[current] |= REACHED;
  uint64_t first = (uintptr_t)__data_start / PAGE + 1, last = (uintptr_t)_end / PAGE + 1;
  for (struct Page *page = table; page < table + TABLE; page++)
    for (unsigned at = 0; first <= page->key && page->key <= last && at < PAGE; at++)
      history[page->writers[at]] |= REACHED;
}

static void note_slice(void) {
  if (is_done || !current) return;
  is_done = 1;
  uint32_t roots = REACHED;
  if (wrong_output) history[wrong_output] |= REACHED;
  else if (shared->reply.outcome > EXHAUSTED) history[current] |= REACHED;
  else if (matched + 1 < request.given && setup.stdio) /* it ends too early */
    history[last_output] |= REACHED, history[last_branch] |= REACHED;
  else roots |= PRINTS; /* no one part of the output is known to be wrong */
  if (roots & PRINTS && !setup.stdio) reach_result();
  clear(shared->hits, setup.marks * sizeof *shared->hits);
  for (uint32_t at = length - 1, end = length; at > 0; at--) {
    if (!(history[at] & INSTANCE)) continue;
    if (history[at] & roots) {
      shared->hits[history[at] & MARK] = 1;
      for (uint32_t each = at + 1; each < end; each++) history[history[each]] |= REACHED;
    }
    end = at;
  }
}

/* What Clang's code calls */

#define ACCESS(size)                                                    \
  void __vfit_load##size(void *place) { note_read(place, size); }       \
  void __vfit_store##size(void *place) { note_write(place, size); }
ACCESS(1) ACCESS(2) ACCESS(4) ACCESS(8) ACCESS(16)
void __vfit_loadN(void *place, size_t size) { note_read(place, size); }
void __vfit_storeN(void *place, size_t size) { note_write(place, size); }
void __asan_init(void) {}
void __asan_handle_no_return(void) {}

void *__vfit_memmove(void *to, const void *from, size_t size) {
  return note_read(from, size), note_write(to, size), memmove(to, from, size);
}
void *__vfit_memcpy(void *to, const void *from, size_t size) { return __vfit_memmove(to, from, size); }
void *__vfit_memset(void *to, int byte, size_t size) { return note_write(to, size), memset(to, byte, size); }

/* What the C library reads and writes. Any other of its functions is taken to touch no memory. */

static size_t size_of(const char *text, size_t most) {
  size_t size = 0;
  while (text && size < most && text[size++]) {}
  return size;
}

static void reads(const char *text) { note_read(text, size_of(text, -1)); }
static char *wrote(char *text) { return note_write(text, size_of(text, -1)), text; }

/* Moves on to the letter of the format's next conversion, and gives 0 if it has none. */
static char next_conversion(const char **format, int *longs, int *shorts, int *stars) {
  while (**format && *(*format)++ != '%') {}
  for (*longs = *shorts = *stars = 0; **format; ++*format) {
    char letter = **format;
    if (letter == 'l' || letter == 'z') ++*longs;
    else if (letter == 'L' || letter == 'j' || letter == 'q') *longs = 2;
    else if (letter == 'h') ++*shorts;
    else if (letter == '*') ++*stars;
    else if (letter == '%' || (letter >= 'A' && letter != 'I')) return *(*format)++;
  }
  return 0;
}

static _Bool is_real(char letter) { return (letter | 32) >= 'e' && (letter | 32) <= 'g'; }

static void note_printed_strings(const char *format, va_list given) {
  va_list all;
  va_copy(all, given);
  reads(format);
  int longs, shorts, stars;
  for (char letter; (letter = next_conversion(&format, &longs, &shorts, &stars));) {
    for (; stars > 0; stars--) va_arg(all, int);
    if (letter == 's') reads(va_arg(all, char *));
    else if (is_real(letter)) longs == 2 ? va_arg(all, long double) : va_arg(all, double);
    else if (letter != '%') longs == 2 ? va_arg(all, long long) : va_arg(all, long);
  }
  va_end(all);
}

static int scanned(int count, const char *format, va_list all) {
  int longs, shorts, stars, left = count;
  for (char letter; left > 0 && (letter = next_conversion(&format, &longs, &shorts, &stars));) {
    if (letter == '%' || stars) continue;
    void *place = va_arg(all, void *);
    size_t whole = longs == 2 ? 8 : longs ? sizeof(long) : 4 >> shorts;
    if (letter == 's' || letter == '[') wrote(place);
    else note_write(place, letter == 'c' ? 1 : is_real(letter) ? 4 << longs : whole);
    left -= letter != 'n';
  }
  return count;
}

/* build.py has the linker send each function that is named here to its wrapper. */
#define WRAP(type, name, parameters, ...) \
  type __real_##name parameters;          \
  type __wrap_##name parameters { __VA_ARGS__; }
#define WITH_ARGUMENTS va_list all, again; va_start(all, format); va_copy(again, all)
#define PRINT(stream) WITH_ARGUMENTS; note_printed_strings(format, again); return printed(vfprintf(stream, format, all))
#define SCAN(stream) WITH_ARGUMENTS; return scanned(vfscanf(stream, format, all), format, again)
#define SCAN_TEXT WITH_ARGUMENTS; reads(text); return scanned(vsscanf(text, format, all), format, again)
#define FORMAT(most) WITH_ARGUMENTS; note_printed_strings(format, again); \
  int size = vsnprintf(to, most, format, all); wrote(to); return size
typedef const char *Text;

WRAP(int, printf, (Text format, ...), PRINT(stdout))
WRAP(int, fprintf, (FILE *stream, Text format, ...), PRINT(stream))
WRAP(int, puts, (Text text), reads(text); return printed(__real_puts(text)))
WRAP(int, fputs, (Text text, FILE *stream), reads(text); return printed(__real_fputs(text, stream)))
WRAP(int, putchar, (int byte), return printed(__real_putchar(byte)))
WRAP(int, putc, (int byte, FILE *stream), return printed(__real_putc(byte, stream)))
WRAP(int, fputc, (int byte, FILE *stream), return printed(__real_fputc(byte, stream)))
WRAP(size_t, fwrite, (const void *from, size_t size, size_t count, FILE *stream),
     note_read(from, size * count); return printed(__real_fwrite(from, size, count, stream)))
WRAP(int, sprintf, (char *to, Text format, ...), FORMAT(1 << 30))
WRAP(int, snprintf, (char *to, size_t most, Text format, ...), FORMAT(most))
WRAP(int, scanf, (Text format, ...), SCAN(stdin))
WRAP(int, __isoc99_scanf, (Text format, ...), SCAN(stdin))
WRAP(int, __isoc23_scanf, (Text format, ...), SCAN(stdin))
WRAP(int, fscanf, (FILE *stream, Text format, ...), SCAN(stream))
WRAP(int, __isoc99_fscanf, (FILE *stream, Text format, ...), SCAN(stream))
WRAP(int, __isoc23_fscanf, (FILE *stream, Text format, ...), SCAN(stream))
WRAP(int, sscanf, (Text text, Text format, ...), SCAN_TEXT)
WRAP(int, __isoc99_sscanf, (Text text, Text format, ...), SCAN_TEXT)
WRAP(int, __isoc23_sscanf, (Text text, Text format, ...), SCAN_TEXT)
WRAP(char *, gets, (char *to), return wrote(__real_gets(to)))
WRAP(char *, fgets, (char *to, int most, FILE *stream), return wrote(__real_fgets(to, most, stream)))
WRAP(size_t, fread, (void *to, size_t size, size_t count, FILE *stream),
     count = __real_fread(to, size, count, stream); note_write(to, size * count); return count)
WRAP(size_t, strlen, (Text text), reads(text); return __real_strlen(text))
WRAP(int, atoi, (Text text), reads(text); return __real_atoi(text))
WRAP(char *, strchr, (Text text, int byte), reads(text); return __real_strchr(text, byte))
WRAP(char *, strrchr, (Text text, int byte), reads(text); return __real_strrchr(text, byte))
WRAP(char *, strstr, (Text text, Text part), reads(text); reads(part); return __real_strstr(text, part))
WRAP(int, strcmp, (Text one, Text other), reads(one); reads(other); return __real_strcmp(one, other))
WRAP(int, strncmp, (Text one, Text other, size_t most), note_read(one, size_of(one, most));
     note_read(other, size_of(other, most)); return __real_strncmp(one, other, most))
WRAP(int, memcmp, (const void *one, const void *other, size_t size),
     note_read(one, size); note_read(other, size); return __real_memcmp(one, other, size))
WRAP(char *, strcpy, (char *to, Text from), reads(from); return wrote(__real_strcpy(to, from)))
WRAP(char *, strcat, (char *to, Text from), reads(to); reads(from); return wrote(__real_strcat(to, from)))
WRAP(char *, strncpy, (char *to, Text from, size_t most),
     note_read(from, size_of(from, most)); note_write(to, most); return __real_strncpy(to, from, most))
WRAP(void, qsort, (void *items, size_t count, size_t size, int (*compare)(const void *, const void *)),
     note_read(items, count * size); __real_qsort(items, count, size, compare); note_write(items, count * size))
