/* A shared library that every program of a project is linked with. All processes of a test write to
 * one mapped file, so coverage is merged across binaries. lab.py has its layout too.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_MARKS = 1 << 22, MAX_SWITCHES = 1 << 20, MAX_FRAMES = 32, DEPTH = 1024 };

static struct Shared {
  uint64_t max_steps, steps;
  uint32_t on[2], hung, frames, stack[MAX_FRAMES];
  unsigned char hits[MAX_MARKS];
} *shared;

char __vfit_on[MAX_SWITCHES];
static __thread __attribute__((tls_model("initial-exec"))) uint32_t depth, frames[DEPTH];

static void note_stack(void) {
  shared->frames = 0;
  for (uint32_t at = depth; at > 0 && shared->frames < MAX_FRAMES; at--)
    shared->stack[shared->frames++] = frames[at % DEPTH];
}

int __vfit_hit(unsigned mark) {
  if (!shared) return 0; /* the first build runs the program */
  shared->hits[frames[depth % DEPTH] = mark] = 1;
  if (++shared->steps > shared->max_steps) {
    note_stack();
    shared->hung = 1;
    _exit(1);
  }
  return 0;
}

void __vfit_cover(unsigned mark) {
  if (shared) shared->hits[mark] = 1;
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

__attribute__((constructor)) static void start(void) {
  static char signal_stack[1 << 16];
  static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGXFSZ};
  int file = open(HITS_FILE, O_RDWR);
  if (file < 0) return;
  shared = mmap(0, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  for (int i = 0; i < 2; i++) __vfit_on[shared->on[i] % MAX_SWITCHES] = 1;
  sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, 0);
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_RESETHAND};
  for (unsigned i = 0; i < sizeof fatal / sizeof *fatal; i++) sigaction(fatal[i], &action, 0);
}
