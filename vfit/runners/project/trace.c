/* Notes the jumps between basic blocks that a run takes, and when it last took each.
 * slot.py reads the file. Threads disturb each other's jumps, but can do no other harm.
 */
enum { MAX_JUMPS = 1 << 23, BUCKETS = 1 << 16, MAX_DEPTH = 1 << 12 };

/* A split command has an entry for each moment at which it takes a jump. */
static struct Trace {
  uint32_t count, processes, start_bytes, calls, vain_waits;
  uint32_t latest[BUCKETS]; /* the number of an entry, from 1, whose `earlier` leads to the others */
  struct Jump { uint32_t from, to, moment, earlier, step, call; } jumps[MAX_JUMPS];
  char starts[1 << 26]; /* for processes.c */
} *trace;

/* The open calls of the sources' functions, each with the counter of its present block. */
static struct Frame { uintptr_t address; uint32_t counter; } frames[MAX_DEPTH];
static unsigned open_frames;

static void start_tracing(void) {
  if ((trace = mapped("trace", sizeof *trace))) __atomic_fetch_add(&trace->processes, 1, __ATOMIC_RELAXED);
}

static struct Jump *entry_of(uint32_t from, uint32_t to) {
  uint32_t now = output_log ? moment() : 0, *latest = &trace->latest[(from * 40503u + to) % BUCKETS];
  for (uint32_t number = *latest; number && number <= MAX_JUMPS;) {
    struct Jump *jump = &trace->jumps[number - 1];
    if (jump->moment != now) break;
    if (jump->from == from && jump->to == to) return jump;
    number = jump->earlier < number ? jump->earlier : 0;
  }
  if (trace->count >= MAX_JUMPS) return 0;
  uint32_t at = __atomic_fetch_add(&trace->count, 1, __ATOMIC_RELAXED);
  if (at >= MAX_JUMPS) return 0;
  trace->jumps[at] = (struct Jump){from, to, now, *latest};
  *latest = at + 1;
  return &trace->jumps[at];
}

/* The stack grows downwards, so a block shows that all calls below its frame have returned. */
static void note_block(uint32_t guard, uintptr_t frame) {
  unsigned depth = open_frames;
  _Bool goes_on = guard && !(guard & STARTS_FUNCTION);
  while (depth && frames[depth - 1].address < frame + !goes_on) depth--;
  if (guard) {
    uint32_t counter = guard % MAX_COUNTERS, from = depth ? frames[depth - 1].counter : 0;
    if (!depth) trace->calls++;
    if (!depth || frames[depth - 1].address != frame) from |= STARTS_FUNCTION, depth += depth < MAX_DEPTH;
    frames[depth - 1] = (struct Frame){frame, counter};
    struct Jump *jump = entry_of(from, counter);
    if (jump) jump->step = shared->counts.steps, jump->call = trace->calls;
  }
  open_frames = depth;
}
