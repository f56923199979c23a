/* A shared library that every program of a project is linked with. It counts the basic blocks that
 * Clang reports, and takes stacks. All processes of a test write to one mapped file, so coverage
 * is merged across binaries. slot.py has the layout of that file too.
 *
 * System calls are made directly, since a test may define its own open or close.
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

/* The C library keeps a jump's stack pointer scrambled with a key of the thread. */
#ifdef __i386__
enum { REG_RIP = REG_EIP, REG_RSP = REG_ESP, MAP_CALL = SYS_mmap2 };
#define READ_KEY "mov %%gs:0x18, %0"
#define SCRAMBLED_STACK_POINTER(jump_buffer) __builtin_rotateright32(jump_buffer[4], 9)
#else
enum { MAP_CALL = SYS_mmap };
#define READ_KEY "mov %%fs:0x30, %0"
#define SCRAMBLED_STACK_POINTER(jump_buffer) __builtin_rotateright64(jump_buffer[6], 17)
#endif

enum {
  MAX_COUNTERS = 1 << 22, MAX_FRAMES = 256, MAX_INTERRUPTIONS = 1 << 16, MAX_BINARIES = 1024,
  OUTPUT_BYTES = 64 << 20, MAX_ENTRIES = 1 << 24, MAX_STARTS = 1 << 16, MAX_FORKS = 1 << 10,
  STARTS_FUNCTION = MAX_COUNTERS, WEIGHT_SHIFT = 24, BINARY_SHIFT = 40, /* as in coverage.py */
};

static struct Shared {
  uint64_t max_steps, flipped, on[2], logs_output, traces;
  uint64_t first_moment, end_moment; /* unless both are 0, the mutant is on only between them */
  uint64_t counters, child_milliseconds, child_bytes, fork_count, is_hosted; /* for forks.c */
  struct Counts counts;
  uint64_t hung, met_unknown_binary, frames, interruptions;
  uint64_t stack[MAX_FRAMES];
  struct Interruption { uint64_t address; uint32_t printed, is_final; } interrupted[MAX_INTERRUPTIONS];
  struct { uint32_t mutant, flipped; } forks[MAX_FORKS];
  unsigned char hits[MAX_COUNTERS];
} *shared;

/* If a command is split into tests, it prints into this file. */
static struct OutputLog {
  char output[OUTPUT_BYTES + 8];
  uint32_t printed, count, last_entered[MAX_COUNTERS];
  struct { uint32_t counter, printed; } entries[MAX_ENTRIES];
  uint32_t starts, printed_at_start[MAX_STARTS];
  uint32_t last_process; /* unless 0, the command is ended when the next one starts */
} *output_log;

static struct Binary { uintptr_t start, end, bias, code_start, code_end; uint32_t number; } binaries[MAX_BINARIES];
static unsigned binary_count;
static char folder[PATH_MAX], slot[32];
static long first_process;
static uintptr_t latest_block;

/* forks.c defines these. */
static void become_host(void);
static void fork_at(uint32_t mutant);
static long output_length(void);
static void skip_idle_calls(const struct Binary *binary, uint32_t *first, uint32_t *end);

/* trace.c and processes.c define these. */
static struct Trace *trace;
static void start_tracing(void);
static void note_block(uint32_t guard, uintptr_t frame);
static void note_process(int count, char **arguments, char **variables);

static _Bool forks_at[MAX_SWITCHES];
static uint32_t moment(void);

/* The program asks here about each switch that it finds on. A host's are so only in a child. */
int __vfit_stays_on(uint32_t number) {
  if (forks_at[number]) forks_at[number] = __vfit_on[number] = 0, fork_at(number);
  if (!__vfit_on[number] || !shared->end_moment || number == shared->on[0]) return __vfit_on[number];
  uint64_t now = output_log ? moment() : output_length() + 1; /* its own start is a moment too */
  return shared->first_moment <= now && now < shared->end_moment;
}

static struct Counts *counts(void) {
  static struct Counts unused; /* the build may run the project's programs */
  return shared ? &shared->counts : &unused;
}

static uint64_t step_limit(void) { return shared->max_steps; }

/* Eight zeros are taken for the end of the output. */
static uint32_t printed_bytes(void) {
  uint32_t printed = output_log->printed;
  for (uint64_t next; memcpy(&next, output_log->output + printed, sizeof next), next;) printed++;
  return output_log->printed = printed;
}

/* The log's clock, which advances with each printed byte and each process that starts. */
static uint32_t moment(void) { return printed_bytes() + output_log->starts; }

static void note_start(void) {
  uint32_t at = __atomic_fetch_add(&output_log->starts, 1, __ATOMIC_RELAXED);
  if (at < MAX_STARTS) output_log->printed_at_start[at] = printed_bytes();
  if (output_log->last_process && at >= output_log->last_process) syscall(SYS_kill, 0L, (long)SIGKILL);
}

/* Stacks */

/* An address that means the same in every process, or 0 outside the binaries with coverage. */
static uint64_t portable(uintptr_t address) {
  for (struct Binary *binary = binaries + binary_count; binary-- > binaries;)
    if (binary->start <= address && address < binary->end)
      return (uint64_t)binary->number << BINARY_SHIFT | (address - binary->bias);
  return 0;
}

struct Walk { uint64_t *addresses, *count; uintptr_t limit; _Bool met_limit; };

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *argument) {
  struct Walk *walk = argument;
  int is_exact;
  uintptr_t address = _Unwind_GetIPInfo(frame, &is_exact), top = _Unwind_GetCFA(frame);
  uint64_t count = *walk->count, found = portable(address - !is_exact);
  if (top > walk->limit || count >= MAX_FRAMES) return _URC_END_OF_STACK;
  if (found) walk->addresses[count] = found, *walk->count = count + 1;
  walk->met_limit = top == walk->limit;
  return _URC_NO_REASON;
}

/* These frames will not finish their blocks. Those of a forked child go on in its parent. */
static void note_interrupted(const uint64_t *addresses, uint64_t count) {
  struct Interruption noted = {0, output_log ? moment() : 0, syscall(SYS_getpid) == first_process};
  for (uint64_t i = 0; i < count; i++) {
    uint64_t at = __sync_fetch_and_add(&shared->interruptions, 1);
    if (at < MAX_INTERRUPTIONS) noted.address = addresses[i], shared->interrupted[at] = noted;
  }
}

/* A damaged stack can crash the unwinder, so each frame is shared as soon as it is found. */
static void note_stack(void) {
  static int calls; /* a sanitizer may abort after it has called this */
  if (calls++) return;
  shared->frames = 0;
  _Unwind_Backtrace(visit_frame, &(struct Walk){shared->stack, &shared->frames, UINTPTR_MAX});
  note_interrupted(shared->stack, shared->frames);
}

/* Control leaves the frames up to the one with this stack pointer, or all of them. */
static void note_jump(uintptr_t target) {
  uint64_t addresses[MAX_FRAMES], count = 0;
  struct Walk walk = {addresses, &count, target};
  if (!shared || shared->interruptions >= MAX_INTERRUPTIONS) return;
  _Unwind_Backtrace(visit_frame, &walk);
  /* A target on another stack is a coroutine's, and these frames may be resumed. */
  if (walk.met_limit || target == UINTPTR_MAX) note_interrupted(addresses, count);
}

__attribute__((destructor)) static void note_exit(void) { note_jump(UINTPTR_MAX); }

/* An exception is about to land in this frame. */
void _Unwind_SetIP(struct _Unwind_Context *frame, _Unwind_Word address) {
  static void (*next)(struct _Unwind_Context *, _Unwind_Word);
  if (!next) next = dlsym(RTLD_NEXT, "_Unwind_SetIP");
  note_jump(_Unwind_GetCFA(frame));
  next(frame, address);
}

static uintptr_t stack_pointer_in(const uintptr_t *jump_buffer) {
  uintptr_t key;
  __asm__(READ_KEY : "=r"(key));
  return SCRAMBLED_STACK_POINTER(jump_buffer) ^ key;
}

#define JUMP(name)                                \
  void name(void *buffer, int value) {            \
    static void (*next)(void *, int);             \
    if (!next) next = dlsym(RTLD_NEXT, #name);    \
    note_jump(stack_pointer_in(buffer));          \
    next(buffer, value);                          \
  }
JUMP(longjmp) JUMP(_longjmp) JUMP(siglongjmp)

static void end_as_hung(void) {
  note_stack();
  shared->hung = 1;
  if (output_log) syscall(SYS_kill, 0, SIGKILL); /* else a script would report each later test as failed */
  syscall(SYS_exit_group, 1);
}

static void on_signal(int number, siginfo_t *info, void *context) {
  greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
  if (number == SIGSEGV && (greg_t)info->si_addr == registers[REG_RIP]) {
    /* A wild jump leaves nothing to unwind. If it was a call, its caller is on top of the stack. */
    shared->stack[0] = portable(latest_block), shared->frames = 1;
    uintptr_t caller = *(uintptr_t *)registers[REG_RSP] - 1;
    if (portable(caller)) registers[REG_RIP] = caller, registers[REG_RSP] += sizeof caller, note_stack();
  } else {
    note_stack();
  }
  raise(number);
}

/* Coverage */

/* A counter is entered once for each moment. */
static void enter_in_log(uint32_t counter) {
  uint32_t printed = moment();
  if (output_log->last_entered[counter] == printed + 1) return;
  output_log->last_entered[counter] = printed + 1;
  uint32_t at = __atomic_fetch_add(&output_log->count, 1, __ATOMIC_RELAXED);
  if (at >= MAX_ENTRIES) end_as_hung();
  output_log->entries[at].counter = counter;
  output_log->entries[at].printed = printed;
}

/* A guard holds its block's counter and steps, or 0 outside the sources. The linker wraps these
 * names, since a sanitizer's runtime would otherwise take their place.
 */
void __wrap___sanitizer_cov_trace_pc_guard(uint32_t *guard) {
  if (trace) note_block(*guard, *(uintptr_t *)__builtin_frame_address(0));
  if (!*guard) return;
  uint32_t counter = *guard % MAX_COUNTERS;
  if (shared->hits[counter] < UCHAR_MAX) shared->hits[counter]++;
  latest_block = (uintptr_t)__builtin_return_address(0);
  if (output_log) enter_in_log(counter);
  spend(*guard >> WEIGHT_SHIFT);
}

struct Search { uintptr_t guards; struct Binary binary; char build_id[129]; };

static void read_build_id(const char *notes, const ElfW(Phdr) *segment, char *hex) {
  size_t padding = segment->p_align == 8 ? 7 : 3;
  for (const char *at = notes; at < notes + segment->p_memsz;) {
    const ElfW(Nhdr) *note = (const void *)at;
    const char *content = at + ((sizeof *note + note->n_namesz + padding) & ~padding);
    if (note->n_type == NT_GNU_BUILD_ID && note->n_descsz <= 64 && at[sizeof *note] == 'G')
      for (unsigned i = 0; i < note->n_descsz; i++) sprintf(hex + 2 * i, "%02hhx", content[i]);
    at = content + ((note->n_descsz + padding) & ~padding);
  }
}

static int visit_binary(struct dl_phdr_info *info, size_t size, void *argument) {
  struct Search *search = argument;
  struct Binary binary = {UINTPTR_MAX, 0, info->dlpi_addr};
  const ElfW(Phdr) *segment, *end = info->dlpi_phdr + info->dlpi_phnum;
  for (segment = info->dlpi_phdr; segment < end; segment++) {
    uintptr_t start = binary.bias + segment->p_vaddr;
    if (segment->p_type != PT_LOAD) continue;
    if (start < binary.start) binary.start = start;
    if (start + segment->p_memsz > binary.end) binary.end = start + segment->p_memsz;
    if (segment->p_flags == (PF_R | PF_X)) binary.code_start = start, binary.code_end = start + segment->p_memsz;
  }
  if (search->guards < binary.start || search->guards >= binary.end) return 0;
  for (segment = info->dlpi_phdr; segment < end; segment++)
    if (segment->p_type == PT_NOTE)
      read_build_id((const char *)(binary.bias + segment->p_vaddr), segment, search->build_id);
  search->binary = binary;
  return 1;
}

static long open_own(const char *kind, const char *name, int mode) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/%s/%s", folder, kind, name);
  return syscall(SYS_open, path, mode);
}

/* coverage.py has written a file for each binary, with its number and the values of its guards. */
void __wrap___sanitizer_cov_trace_pc_guard_init(uint32_t *first, uint32_t *end) {
  struct Search search = {(uintptr_t)first};
  if (!shared || first == end) return;
  dl_iterate_phdr(visit_binary, &search);
  long file = open_own("guards", search.build_id, O_RDONLY);
  if (syscall(SYS_read, file, &search.binary.number, sizeof(uint32_t)) <= 0) {
    shared->met_unknown_binary = 1;
  } else {
    syscall(SYS_read, file, first, (end - first) * sizeof *first);
    if (binary_count < MAX_BINARIES) binaries[binary_count++] = search.binary;
    skip_idle_calls(&search.binary, first, end);
  }
  syscall(SYS_close, file);
}

void __wrap___sanitizer_cov_pcs_init(void) {}

/* For a library that was linked without the compiler's driver. */
#define UNWRAPPED(name) __asm__(".globl " #name "\n.set " #name ", __wrap_" #name);
UNWRAPPED(__sanitizer_cov_trace_pc_guard)
UNWRAPPED(__sanitizer_cov_trace_pc_guard_init)
UNWRAPPED(__sanitizer_cov_pcs_init)

static void *mapped(const char *name, size_t size) {
  long file = open_own(slot, name, O_RDWR);
  if (file < 0) return errno = 0, NULL;
  long start = syscall(MAP_CALL, 0L, size, (long)(PROT_READ | PROT_WRITE), (long)MAP_SHARED, file, 0L);
  syscall(SYS_close, file);
  return start == -1 ? 0 : (void *)start;
}

__attribute__((weak)) void __sanitizer_set_death_callback(void (*)(void));

/* agent.c passes the slot as a limit that Linux ignores, since a test may clear its environment. */
__attribute__((constructor)) static void start(int count, char **arguments, char **variables) {
  static char signal_stack[SIGNAL_STACK_BYTES];
  struct rlimit locks;
  Dl_info own;
  syscall(SYS_getrlimit, RLIMIT_LOCKS, &locks);
  dladdr(start, &own);
  snprintf(folder, sizeof folder, "%.*s", (int)(strrchr(own.dli_fname, '/') - own.dli_fname), own.dli_fname);
  snprintf(slot, sizeof slot, "slots/%lu", locks.rlim_cur);
  if (!(shared = mapped("counters", sizeof *shared))) return;
  if (shared->logs_output) output_log = mapped("output", sizeof *output_log);
  if (output_log) note_start();
  if (shared->traces) start_tracing();
  if (trace) note_process(count, arguments, variables);
  for (int i = 0; i < 2; i++) __vfit_on[shared->on[i] % MAX_SWITCHES] = 1;
  flipped = shared->flipped;
  first_process = syscall(SYS_getpid);
  if (__sanitizer_set_death_callback) __sanitizer_set_death_callback(note_stack);
  static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGXFSZ, 0};
  for (const int *number = fatal; *number; number++) {
    struct sigaction earlier; /* an interpreter that loads this library keeps its own handlers */
    sigaction(*number, 0, &earlier);
    if (earlier.sa_handler == SIG_DFL) catch_signals((int[]){*number, 0}, SA_RESETHAND, signal_stack);
  }
  if (shared->fork_count) become_host();
}
