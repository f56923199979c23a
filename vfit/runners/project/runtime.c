/* A shared library that every program of a project is linked with. All processes of a test write to
 * one mapped file, so coverage is merged across binaries. build.py has its layout too.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_MARKS = 1 << 22, MAX_SWITCHES = 1 << 20, MAX_FRAMES = 32, DEPTH = 1024 };

static struct Shared {
  uint64_t max_steps, steps, flipped, evaluations, flipped_at;
  uint32_t on[2], logs_output, hung, frames, stack[MAX_FRAMES];
  unsigned char hits[MAX_MARKS];
} *shared;

/* If a command is split into tests, it prints into this file. output_log.py has its layout too. */
enum { OUTPUT_BYTES = 64 << 20, MAX_ENTRIES = 1 << 24 };

static struct OutputLog {
  char output[OUTPUT_BYTES + 8];
  uint32_t printed, count, last_entered[MAX_MARKS];
  struct { uint32_t mark, printed; } entries[MAX_ENTRIES];
} *output_log;

char __vfit_on[MAX_SWITCHES];
static __thread __attribute__((tls_model("initial-exec"))) uint32_t depth, frames[DEPTH];

static void note_stack(void) {
  shared->frames = 0;
  for (uint32_t at = depth; at > 0 && shared->frames < MAX_FRAMES; at--)
    shared->stack[shared->frames++] = frames[at % DEPTH];
}

static void end_as_hung(void) {
  note_stack();
  shared->hung = 1;
  _exit(1);
}

/* A mark is entered once for each length of the output. Eight zeros are taken for its end. */
static void enter_in_log(unsigned mark) {
  uint32_t printed = output_log->printed;
  for (uint64_t next; memcpy(&next, output_log->output + printed, sizeof next), next;) printed++;
  output_log->printed = printed;
  if (output_log->last_entered[mark] == printed + 1) return;
  output_log->last_entered[mark] = printed + 1;
  uint32_t at = __atomic_fetch_add(&output_log->count, 1, __ATOMIC_RELAXED);
  if (at >= MAX_ENTRIES) end_as_hung();
  output_log->entries[at].mark = mark;
  output_log->entries[at].printed = printed;
}

void __vfit_cover(unsigned mark) {
  if (shared) shared->hits[mark] = 1;
  if (output_log) enter_in_log(mark);
}

int __vfit_hit(unsigned mark) {
  if (!shared) return 0; /* the first build runs the program */
  shared->hits[frames[depth % DEPTH] = mark] = 1;
  if (output_log) enter_in_log(mark);
  if (++shared->steps > shared->max_steps) end_as_hung();
  return 0;
}

int __vfit_flip(int holds) {
  if (!shared || ++shared->evaluations != shared->flipped) return holds;
  shared->flipped_at = shared->steps;
  return !holds;
}

/* A frame knows its own depth, which sets right what a longjmp skipped. */
unsigned __vfit_enter(void) {
  frames[++depth % DEPTH] = UINT32_MAX;
  return depth;
}

void __vfit_leave(unsigned *frame) { depth = *frame - 1; }

static void on_signal(int number) {
  note_stack();
  raise(number);
}

static void *mapped(const char *path, size_t size) {
  int file = open(path, O_RDWR);
  if (file < 0) return 0;
  void *start = mmap(0, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  return start;
}

__attribute__((constructor)) static void start(void) {
  static char signal_stack[1 << 16];
  static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGXFSZ};
  if (!(shared = mapped(HITS_FILE, sizeof *shared))) return;
  if (shared->logs_output) output_log = mapped(OUTPUT_LOG_FILE, sizeof *output_log);
  for (int i = 0; i < 2; i++) __vfit_on[shared->on[i] % MAX_SWITCHES] = 1;
  sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, 0);
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_RESETHAND};
  for (unsigned i = 0; i < sizeof fatal / sizeof *fatal; i++) sigaction(fatal[i], &action, 0);
}
