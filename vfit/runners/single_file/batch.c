/* A fork costs far more than a typical run, so one child does run after run, and puts its memory
 * back in between. That takes a static program, whose C library keeps its state in the same memory.
 * A run that crashes, or needs more heap, ends the child, and a fresh one goes on.
 * This file has that, and the batches: many tests on one variant, with one row for each.
 */

enum { MAX_RESTORED = 1 << 20, SMALL_HEAP = 1 << 15, CLEARED_STACK = 1 << 14, RANGES = 3 };

/* A test's kinds, values and standard input follow it. A row is followed by a byte per mark. */
struct Test { uint64_t given, max_steps, watched, stdin_size, flipped; };
struct Row { uint64_t outcome, steps, output, status, globals, place, watched_hits, evaluations, flipped_at; };

static struct Progress { uint64_t done; const char *test; char *row; } *progress;
static struct { char *start; size_t size; } ranges[RANGES];
static char *snapshot;
static void *next_run[5];

extern char __data_start[], _end[];
extern __attribute__((weak)) char _DYNAMIC[];

static size_t row_size(void) { return sizeof(struct Row) + setup.marks; }

static void load_test(void) {
  struct Test test;
  copy(&test, progress->test, sizeof test);
  request.given = request.limit = test.given;
  request.max_steps = test.max_steps;
  flipped = test.flipped;
  copy(kinds, progress->test + sizeof test, test.given);
  copy(values, progress->test + sizeof test + test.given, test.given * sizeof *values);
  set_stdin(progress->test + sizeof test + test.given * (1 + sizeof *values), test.stdin_size);
}

static void write_row(int status) {
  struct Test test;
  copy(&test, progress->test, sizeof test);
  request.limit = test.given;
  request.max_steps = test.max_steps;
  complete_reply(status);
  struct Row row = {shared->reply.outcome, counts()->steps, shared->reply.output,
                    shared->reply.status, shared->reply.globals, 0, shared->hits[test.watched],
                    counts()->evaluations, counts()->flipped_at};
  for (unsigned frame = 0; frame < shared->reply.frames; frame++) {
    row.place = (row.place ^ shared->stack[frame]) * 0x100000001b3u + 1;
    if (row.outcome == EXHAUSTED && shared->stack[frame] == test.watched) row.watched_hits--;
  }
  copy(progress->row, &row, sizeof row);
  unsigned char *hits = (unsigned char *)progress->row + sizeof row;
  for (unsigned mark = 0, marks = setup.marks; mark < marks; mark++)
    hits[mark] = shared->hits[mark] < 255 ? shared->hits[mark] : 255;
  progress->test += sizeof test + test.given * (1 + sizeof *values) + test.stdin_size;
  progress->row += row_size();
  progress->done++;
}

/* All that a run can change: the data around the switches, and the heap with the thread's data. */
static void take_snapshot(void) {
  char *after_switches = (char *)__vfit_on + sizeof __vfit_on, *top = sbrk(0);
  ranges[0].start = __data_start, ranges[0].size = (char *)__vfit_on - __data_start;
  ranges[1].start = after_switches, ranges[1].size = _end - after_switches;
  ranges[2].start = _end, ranges[2].size = top - _end;
  size_t size = ranges[0].size + ranges[1].size + ranges[2].size;
  /* Where addresses are random, a gap lies before the heap. */
  if (_DYNAMIC || size > MAX_RESTORED || !(personality(0xffffffff) & ADDR_NO_RANDOMIZE)) return;
  char *to = snapshot = mmap(0, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  for (int i = 0; i < RANGES; to += ranges[i++].size) copy(to, ranges[i].start, ranges[i].size);
  mprotect(snapshot, size, PROT_READ);
}

static void conclude_run(int status);

/* Returns if this child cannot go on; its parent then gives the result. */
static void go_to_next_run(void) {
  if (!snapshot || allocated > SMALL_HEAP) return;
  conclude_run(0);
  __vfit_on[request.variant] = 0;
  const char *from = snapshot;
  for (int i = 0; i < RANGES; from += ranges[i++].size) copy(ranges[i].start, from, ranges[i].size);
  __builtin_longjmp(next_run, 1);
}

__attribute__((noinline)) static void clear_stack(void) {
  char below_us[CLEARED_STACK];
  clear(below_us, sizeof below_us);
}
