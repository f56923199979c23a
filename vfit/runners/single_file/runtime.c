/* Linked into every program that vfit runs: the input functions and the callbacks that count
 * coverage. build.py compiles it as one unit with core.c, batch.c, server.c and perhaps slice.c.
 *
 * System calls are made directly, since programs under test define their own read, fork or wait.
 */
#include <fcntl.h>
#include <float.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

/* In the order of Ending in runs.py. */
enum { ENDED, EXHAUSTED, FAILED, REJECTED, UNDEFINED, CRASHED, STACK_OVERFLOW, HUNG, FLOODED,
       OUT_OF_MEMORY, TIMED_OUT, UNRESOLVED, RUNNING };

enum {
  MAX_SLOTS = 1 << 17, MAX_CONSTANTS = 512, MAX_FRAMES = 32,
  SHOWN_BYTES = 4096, TRAIL = 32, RECENT = 16, COMPARISONS = 64, CHANNEL = 100, INPUT = 101, OUTPUT = 102, ERRORS = 103,
  VARYING_FILL = 0x100, PATTERN_FILL = 0x200, NO_STATUS = 0x100,
  UNRESOLVED_START = 0x10000, /* as in build.py */
  STACK_BYTES = 8 << 20, OUTPUT_BYTES = 1 << 20, HEAP_BYTES = 256 << 20, SCRUBBED_BYTES = 1 << 16,
};

/* A value's kind is its letter in Python's struct module (q, Q or d), or else one of these. */
enum { HIGH_HALF = 'H', SIGNED_HIGH_HALF = 'h', DROPPED = 'x' };
typedef union { int64_t whole; uint64_t bits; double real; } Value;

/* Messages hold 64-bit fields only, so both data models lay them out alike. */
static struct { uint64_t marks, constants, wall_seconds, counts_blocks, stdio, unresolved_end; } setup;
static struct Request {
  uint64_t variant, given, limit, seed, max_steps, fill, tests, stdin_size, only_global;
} request;
static struct Shared {
  struct {
    struct Counts counts;
    uint64_t outcome, consumed, most_hits, trace, output, frames, marks_hit, status, globals, shown;
  } reply;
  uint64_t comparisons[COMPARISONS][2];
  uint32_t stack[MAX_FRAMES], trail[TRAIL];
  uint32_t hits[];
} *shared;
static Value *values, constants[MAX_CONSTANTS];
static char *kinds, *shown, constant_kinds[MAX_CONSTANTS];

_Bool __vfit_refills;

static uint64_t random_state, allocated;
static uint32_t depth, frames[1024], compared, style;
static char *stack_top;

#ifdef VFIT_SLICES
static void note_statement(unsigned mark), note_call(void), note_return(void), note_slice(void);
static void note_read(const void *start, size_t size), note_write(const void *start, size_t size);
#define FOR_SLICES(call) call
#else
#define FOR_SLICES(call)
#endif

static _Noreturn void leave(int status) {
  for (;;) syscall(SYS_exit_group, status);
}

static void note_end(int outcome) {
  shared->reply.outcome = outcome;
  FOR_SLICES(note_slice());
  for (; shared->reply.frames < MAX_FRAMES && depth > 0; depth--)
    shared->stack[shared->reply.frames++] = frames[depth % 1024];
  if (outcome <= REJECTED) fflush(stdout);
}

/* A program has these if its result is observed: see result.py. */
__attribute__((weak)) uint64_t __vfit_globals(unsigned only);
extern __attribute__((weak)) const int __vfit_main_is_void;

static void note_globals(void) {
  struct Shared *kept = shared;
  shared = 0, __vfit_refills = 0; /* so that the callbacks take this for no part of the run */
  kept->reply.globals = __vfit_globals(request.only_global);
  shared = kept;
}

static void go_to_next_run(void);

static _Noreturn void finish(int outcome) {
  note_end(outcome);
  if (outcome <= EXHAUSTED && __vfit_globals) note_globals();
  go_to_next_run();
  leave(0);
}

/* Coverage */

static struct Counts *counts(void) { return &shared->reply.counts; }
static uint64_t step_limit(void) { return request.max_steps; }
static void end_as_hung(void) { finish(HUNG); }

static void trace(uint64_t event) {
  shared->reply.trace = (shared->reply.trace ^ event) * 0x100000001b3u + 1;
}

int __vfit_hit(unsigned mark) {
  shared->hits[mark]++;
  frames[depth % 1024] = mark;
  if (!request.tests) { /* the rows of a batch have neither */
    shared->trail[shared->reply.marks_hit++ % TRAIL] = mark;
    trace(mark);
  }
  FOR_SLICES(note_statement(mark));
  spend(1);
  return 0;
}

void __vfit_cover(unsigned mark) { shared->hits[mark]++; FOR_SLICES(note_statement(mark)); }
char __vfit_enter(void) { frames[++depth % 1024] = UINT32_MAX; FOR_SLICES(note_call()); return 0; }
void __vfit_leave(char *frame) { (void)frame; depth--; FOR_SLICES(note_return()); }

/* A program that is built as it stands has no marks, and counts Clang's basic blocks. */
void __sanitizer_cov_trace_pc(void) {
  if (shared && setup.counts_blocks) spend(1);
}

/* Keeps the latest comparisons, and the latest of each statement, for the search to solve. */
static void compare(int64_t left, int64_t right) {
  if (!shared) return;
  trace(left * 31 + right);
  unsigned slots[] = {compared++ % RECENT, RECENT + frames[depth % 1024] % (COMPARISONS - RECENT)};
  for (int i = 0; i < 2; i++) {
    shared->comparisons[slots[i]][0] = left;
    shared->comparisons[slots[i]][1] = right;
  }
}

#define COMPARE(bytes, type)                                                          \
  void __sanitizer_cov_trace_cmp##bytes(type a, type b) { compare(a, b); }            \
  void __sanitizer_cov_trace_const_cmp##bytes(type a, type b) { compare(b, a); }
COMPARE(1, int8_t) COMPARE(2, int16_t) COMPARE(4, int32_t) COMPARE(8, int64_t)

/* With another fill, every value that is loaded enters the trace: two fills then give two traces
 * exactly if the run reads uninitialized memory. A switch's own load of a variable is excused. */
static const volatile void *excused;
void __vfit_excuse(const volatile void *place) { excused = place; }

#define LOAD(bytes, type)                                  \
  void __sanitizer_cov_load##bytes(const void *place) {    \
    type value;                                            \
    if (!__vfit_refills) return;                           \
    if (place == excused) { excused = 0; return; }         \
    trace(*(type *)memcpy(&value, place, sizeof value));   \
  }
LOAD(1, uint8_t) LOAD(2, uint16_t) LOAD(4, uint32_t) LOAD(8, uint64_t) LOAD(16, uint64_t)

void __sanitizer_cov_trace_switch(uint64_t value, uint64_t *cases) {
  if (shared && cases[0]) compare(value, cases[2 + shared->reply.trace % cases[0]]);
}

/* Inputs: first those that the request gives, then seeded ones, up to its limit. */

static uint64_t next_random(void) {
  uint64_t z = random_state += 0x9e3779b97f4a7c15u;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
  z = (z ^ z >> 27) * 0x94d049bb133111ebu;
  return z ^ z >> 31;
}

static unsigned below(unsigned bound) { return (uint32_t)next_random() % bound; }

static int64_t as_whole(Value value, char kind) {
  if (kind != 'd') return value.whole;
  return value.real > -0x1p63 && value.real < 0x1p63 ? (int64_t)value.real : 0;
}

static double as_real(Value value, char kind) {
  return kind == 'd' ? value.real : kind == 'q' ? (double)value.whole : (double)value.bits;
}

enum { TINY, NONZERO, SMALL, CONSTANT, ANY_WIDTH, BOUNDARY, REPEATED, STYLES, ALL_EQUAL };

/* A run keeps mostly to one style: many programs do little unless all inputs are small, say. */
static unsigned next_style(void) {
  if (style == ALL_EQUAL && shared->reply.consumed) return REPEATED;
  unsigned chosen = style < STYLES && below(16) ? style : below(STYLES);
  if (chosen == REPEATED && (!shared->reply.consumed || below(2))) return below(REPEATED);
  return chosen;
}

static int64_t draw_whole(int bits) {
  unsigned at;
  switch (next_style()) {
  case TINY: return below(3);
  case NONZERO: return below(8) ? 1 + below(6) : 0;
  case SMALL: return (below(3) ? 1 : -1) * (int64_t)below(below(2) ? 16 : 128);
  case CONSTANT:
    at = below(setup.constants);
    return (uint64_t)as_whole(constants[at], constant_kinds[at]) + (below(2) ? 0 : (int)below(3) - 1);
  case BOUNDARY: return ((uint64_t)below(2) << (below(2) ? bits - 1 : below(bits))) - below(3);
  case REPEATED: at = below(shared->reply.consumed); return as_whole(values[at], kinds[at]);
  default: return (int64_t)next_random() >> (64 - (below(2) ? bits : 1 + below(bits)));
  }
}

static double draw_real(int bits) {
  static const double edges[] = {0, 1, FLT_MIN, FLT_MAX, FLT_EPSILON, FLT_TRUE_MIN, DBL_MIN,
                                 DBL_MAX, DBL_TRUE_MIN, __builtin_inf(), __builtin_nan("")};
  double share = (next_random() >> 11) * 0x1p-53, sign = below(3) ? 1 : -1, one, other;
  unsigned at = below(setup.constants);
  one = as_real(constants[at], constant_kinds[at]);
  at = below(setup.constants);
  other = as_real(constants[at], constant_kinds[at]);
  switch (next_style()) {
  case TINY: return sign * share;
  case NONZERO: return sign * (1 + below(16)) / 2;
  case SMALL: return one + (other - one) * share;
  case CONSTANT: return sign * one;
  case BOUNDARY: return sign * edges[below(sizeof edges / sizeof *edges)];
  case REPEATED: at = below(shared->reply.consumed); return as_real(values[at], kinds[at]);
  default: {
    int range = below(2) ? 30 : bits == 32 ? 127 : 1022;
    Value power = {.bits = (uint64_t)(1023 - range + below(2 * range)) << 52};
    return sign * (1 + share) * power.real;
  }
  }
}

static unsigned next_slot(void) {
  if (shared->reply.consumed >= request.limit) finish(EXHAUSTED);
  return shared->reply.consumed;
}

/* A call of 64 bits or fewer takes only the low half of a wider value. */
static unsigned next_narrow_slot(void) {
  unsigned at = next_slot();
  if (at < request.given && kinds[at] == HIGH_HALF) {
    kinds[at] = DROPPED;
    shared->reply.consumed++;
  }
  return next_slot();
}

/* What a call returns is written back, so that the reply holds each input in its own type. */
static int64_t next_whole(int bits, _Bool is_signed) {
  unsigned at = next_narrow_slot();
  uint64_t raw;
  if (at < request.given)
    raw = bits == 1 ? as_real(values[at], kinds[at]) != 0 : as_whole(values[at], kinds[at]);
  else
    raw = bits == 1 ? (style == NONZERO ? below(8) != 0 : below(2)) : draw_whole(bits);
  raw <<= 64 - bits;
  values[at].bits = is_signed ? (uint64_t)((int64_t)raw >> (64 - bits)) : raw >> (64 - bits);
  kinds[at] = is_signed ? 'q' : 'Q';
  shared->reply.consumed++;
  return values[at].whole;
}

static double next_real(int bits) {
  unsigned at = next_narrow_slot();
  double real = at < request.given ? as_real(values[at], kinds[at]) : draw_real(bits);
  if (at >= request.given && real != real) real = __builtin_nan("");
  values[at].real = bits == 32 ? (float)real : real;
  kinds[at] = 'd';
  shared->reply.consumed++;
  return values[at].real;
}

/* Integers come back widened to 64 bits, which suits whatever type the program declared. */
#define VFIT_WHOLE(function, type)                                          \
  __attribute__((weak)) int64_t function(void) {                            \
    return next_whole((type)2 == 1 ? 1 : 8 * sizeof(type), (type)-1 < 0);   \
  }
#define VFIT_REAL(function, type) \
  __attribute__((weak)) type function(void) { return next_real(8 * sizeof(type)); }
#define VFIT_MEMORY(function, type)                                \
  __attribute__((weak)) void function(type *place, size_t size) {  \
    for (; size > 0; size--) *place++ = next_whole(8, 0);          \
  }

#ifdef __SIZEOF_INT128__
/* A value that does not fit 64 bits takes two slots, of which the first holds its high half. */
static __int128 next_wide(_Bool is_signed) {
  unsigned at = next_slot();
  if (at >= request.given && at + 1 < request.limit && below(2)) {
    values[at].whole = draw_whole(64);
  } else if (at >= request.given || kinds[at] != HIGH_HALF) {
    _Bool extends_sign = at < request.given ? kinds[at] != 'Q' : is_signed;
    int64_t low = next_whole(64, extends_sign);
    return extends_sign ? (__int128)low : (__int128)(uint64_t)low;
  }
  kinds[at] = is_signed ? SIGNED_HIGH_HALF : HIGH_HALF;
  shared->reply.consumed++;
  return (unsigned __int128)values[at].bits << 64 | (uint64_t)next_whole(64, 0);
}
#define VFIT_WIDE(function, type) \
  __attribute__((weak)) type function(void) { return next_wide((type)-1 < 0); }
#else
#define VFIT_WIDE(function, type)
#endif
INPUT_FUNCTIONS

/* Ways to end */

void __vfit_error(void) { finish(FAILED); }
__attribute__((weak)) void __vfit_abort(void) { finish(REJECTED); }
__attribute__((weak)) void __vfit_assert_fail(void) { finish(REJECTED); }
__attribute__((weak)) void __VERIFIER_assume(int holds) { if (!holds) finish(REJECTED); }
__attribute__((weak)) void __VERIFIER_atomic_begin(void) {}
__attribute__((weak)) void __VERIFIER_atomic_end(void) {}
void __asan_on_error(void) { finish(UNDEFINED); }
static void on_exit_call(void) { finish(ENDED); }

void __real_exit(int);
void __wrap_exit(int status) {
  if (shared) shared->reply.status = status & 0xff;
  __real_exit(status);
}

const char *__asan_default_options(void) {
  return "detect_leaks=0:symbolize=0:handle_segv=0:handle_sigfpe=0:handle_sigbus=0:"
         "use_sigaltstack=0:malloc_context_size=0:detect_stack_use_after_return=0";
}

static void on_signal(int number, siginfo_t *info, void *context) {
  (void)context;
  uintptr_t address = (uintptr_t)info->si_addr, distance = (uintptr_t)stack_top - address;
  if (number == SIGILL) finish(UNDEFINED); /* a check of UBSan trapped, before any harm */
  if (number == SIGXFSZ) note_end(FLOODED);
  else if (number == SIGALRM) note_end(TIMED_OUT);
  else if (number == SIGSEGV && address >= UNRESOLVED_START && address < setup.unresolved_end)
    note_end(UNRESOLVED);
  else note_end(number == SIGSEGV && distance < 2 * STACK_BYTES ? STACK_OVERFLOW : CRASHED);
  leave(0);
}

/* Memory. Fresh bytes hold a fixed pattern, or the request's fill to show who depends on them. */

void __vfit_refill(const volatile void *place, size_t size) {
  memset((void *)place, request.fill, size);
  if (request.fill & VARYING_FILL) request.fill = VARYING_FILL | (uint8_t)(request.fill + 0x35);
}

static void charge(uint64_t size) {
  if (!stack_top) return; /* the C library is starting, or this is the server */
  if (size > HEAP_BYTES || (allocated += size + 16) > HEAP_BYTES) finish(OUT_OF_MEMORY);
  spend(size / 256);
}

void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void *, size_t);

static void *filled(char *block, size_t from) {
  size_t size = block && stack_top ? malloc_usable_size(block) : 0;
  if (size > from && __vfit_refills) __vfit_refill(block + from, size - from);
  else if (size > from) memset(block + from, 0xaa, size - from);
  return block;
}

void *__wrap_malloc(size_t size) {
  charge(size);
  return filled(__real_malloc(size), 0);
}

void *__wrap_calloc(size_t count, size_t size) {
  charge(count > HEAP_BYTES || size > HEAP_BYTES ? UINT64_MAX : (uint64_t)count * size);
  return __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
  charge(size);
  size_t kept = block && stack_top ? malloc_usable_size(block) : 0;
  FOR_SLICES(note_read(block, kept));
  block = filled(__real_realloc(block, size), kept);
  FOR_SLICES(note_write(block, block && kept ? size : 0));
  return block;
}

/* A goto past a declaration skips Clang's fill, and the variable then holds what this left. */
__attribute__((noinline)) static void scrub_stack(int fill) {
  char below_us[SCRUBBED_BYTES];
  memset(below_us, fill, sizeof below_us);
  __asm__ volatile("" : : "r"(below_us) : "memory");
}

/* One run */

static void *share(size_t size) {
  return mmap(0, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
}

/* Not memcpy and memset, which a program may define itself, with marks in them. */
static void copy(void *to, const void *from, size_t size) {
  __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(size) : : "memory");
}

static void clear(void *place, size_t size) {
  __asm__ volatile("rep stosb" : "+D"(place), "+c"(size) : "a"(0) : "memory");
}

static size_t shared_size(void) { return sizeof *shared + setup.marks * sizeof *shared->hits; }

static void clear_reply(void) {
  clear(shared, shared_size());
  shared->reply.outcome = RUNNING;
  shared->reply.status = NO_STATUS;
}

static void set_stdin(const char *bytes, size_t size) {
  if (!setup.stdio) return;
  syscall(SYS_ftruncate, INPUT, 0L);
  syscall(SYS_lseek, INPUT, 0L, SEEK_SET);
  syscall(SYS_write, INPUT, bytes, size);
  syscall(SYS_lseek, INPUT, 0L, SEEK_SET);
}

/* An earlier run in this process may have closed them. */
static void open_streams(void) {
  for (int stream = 0; stream < 3; stream++) syscall(SYS_dup2, INPUT + stream, stream);
}

static uint64_t mixed(uint64_t hash, unsigned char byte) { return (hash ^ byte) * 0x100000001b3u + 1; }

/* For a stdio program it has two halves. Empty lines and blanks at either end of a line count only
 * in the lower one. output_hash in run.py gives the same number. */
static uint64_t take_output(void) {
  static unsigned char chunk[1 << 14];
  shared->reply.shown = 0;
  uint64_t exact = 0, trimmed = 0, with_blanks = 0;
  _Bool starts_line = 1;
  if (syscall(SYS_lseek, OUTPUT, 0L, SEEK_CUR) == 0) return 0;
  syscall(SYS_lseek, OUTPUT, 0L, SEEK_SET);
  for (long got; (got = syscall(SYS_read, OUTPUT, chunk, sizeof chunk)) > 0;)
    for (unsigned char *byte = chunk; byte < chunk + got; byte++) {
      if (!request.tests && shared->reply.shown < SHOWN_BYTES) shown[shared->reply.shown++] = *byte;
      if (!setup.stdio || *byte != '\r') exact = mixed(exact, *byte);
      if (!setup.stdio) continue;
      if (*byte == '\n') starts_line = 1;
      else if (*byte == ' ' || *byte == '\t' || *byte == '\r') with_blanks = mixed(with_blanks, *byte);
      else trimmed = with_blanks = mixed(starts_line ? mixed(trimmed, '\n') : with_blanks, *byte), starts_line = 0;
    }
  syscall(SYS_lseek, OUTPUT, 0L, SEEK_SET);
  syscall(SYS_ftruncate, OUTPUT, 0L);
  return setup.stdio ? (trimmed ^ trimmed >> 32) << 32 | (uint32_t)(exact ^ exact >> 32) : exact;
}

static void complete_reply(int status) {
  if (shared->reply.outcome >= RUNNING) shared->reply.outcome = WIFEXITED(status) ? ENDED : CRASHED;
  _Bool has_wild_steps = counts()->steps > request.max_steps + HEAP_BYTES / 256;
  if (shared->reply.consumed > request.limit || shared->reply.frames > MAX_FRAMES || has_wild_steps) {
    shared->reply.outcome = CRASHED; /* it wrote over the reply */
    if (has_wild_steps) counts()->steps = 0;
    shared->reply.consumed = shared->reply.frames = 0;
  }
  shared->reply.output = take_output();
}

int __real_main(int, char **, char **);
void __cxa_finalize(void *);

__attribute__((noinline)) static _Noreturn void run_program(void) {
  syscall(SYS_alarm, (unsigned)setup.wall_seconds);
  open_streams();
  __vfit_on[request.variant] = 1;
  __vfit_refills = request.fill != PATTERN_FILL;
  random_state = request.seed;
  style = below(ALL_EQUAL + 1); /* STYLES stands for a mix of all */
  stack_top = __builtin_frame_address(0);
  if (__vfit_refills) scrub_stack(request.fill);
  int status = __real_main(1, (char *[]){"program", 0}, (char *[]){0});
  shared->reply.status = &__vfit_main_is_void ? 0 : status & 0xff;
  __cxa_finalize(0); /* what it gave to atexit; it may have an `exit` of its own */
  finish(ENDED);
}
