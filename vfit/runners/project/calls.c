/* A preloaded library that notes which function calls which, in the file that VFIT_CALLS names.
 * It takes the place of the coverage callbacks of runtime.c. functions.py reads the notes.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MAX_CALLS = 1 << 20, MOST_NOTES = 4, IS_FUNCTION_ENTRY = 1 };

static struct { uintptr_t key; unsigned notes; } seen[MAX_CALLS];
static char notes[PATH_MAX], program[PATH_MAX];
static uint32_t *latest_guards;

void __wrap___sanitizer_cov_trace_pc_guard_init(uint32_t *first, uint32_t *end) { latest_guards = first; }

/* The table has the address and the flags of each guard's block. */
void __wrap___sanitizer_cov_pcs_init(const uintptr_t *first, const uintptr_t *end) {
  if (!*notes && getenv("VFIT_CALLS")) snprintf(notes, sizeof notes, "%s", getenv("VFIT_CALLS"));
  syscall(SYS_readlink, "/proc/self/exe", program, sizeof program - 1);
  for (long i = 0; i < (end - first) / 2; i++) latest_guards[i] = first[2 * i + 1] & IS_FUNCTION_ENTRY;
}

static int describe(char *text, char *address, char separator) {
  Dl_info info;
  struct link_map *binary;
  if (!dladdr1(address, &info, (void **)&binary, RTLD_DL_LINKMAP)) return sprintf(text, "?\t0%c", separator);
  const char *name = *binary->l_name ? binary->l_name : program;
  return sprintf(text, "%s\t%lu%c", name, (uintptr_t)address - binary->l_addr, separator);
}

/* Each note is written at once, since the program may crash. */
void __wrap___sanitizer_cov_trace_pc_guard(uint32_t *guard) {
  static __thread _Bool is_noting; /* the program may have its own malloc */
  if (!*guard) return;
  char *callee = __builtin_return_address(0), *caller = __builtin_return_address(1);
  uintptr_t key = (uintptr_t)callee * 0x9e3779b97f4a7c15 ^ (uintptr_t)caller, at = key % (MAX_CALLS - 1);
  for (int tries = 0; tries < 64 && seen[at].key && seen[at].key != key; tries++) at = (at + 1) % MAX_CALLS;
  if (seen[at].notes >= MOST_NOTES || is_noting) return;
  seen[at].key = key, seen[at].notes++, is_noting = 1;
  char line[2 * PATH_MAX + 64];
  int size = describe(line, caller - 1, '\t');
  size += describe(line + size, callee, '\n');
  long file = syscall(SYS_open, notes, O_WRONLY | O_APPEND);
  syscall(SYS_write, file, line, (long)size);
  syscall(SYS_close, file);
  is_noting = 0;
}
