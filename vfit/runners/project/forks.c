/* Runs one test on many mutants, which share all that the test does before it reaches them.
 *
 * The test's process is the host, and runs with no mutant. Where it first asks for the switch of
 * a wanted one, it forks. The child runs to its end with that switch on, and the host writes a
 * record of it, takes back what it counted and printed, and goes on. slot.py reads the records.
 *
 * A child is like a run of its own only if no state lies outside the process. So the kernel ends
 * the host or a child at any system call that is not listed here, and vfit then makes plain runs.
 */
#ifndef __x86_64__
static void become_host(void) {}
static void fork_at(uint32_t mutant) {}
static long output_length(void) { return syscall(SYS_lseek, 1L, 0L, (long)SEEK_CUR); }
static void skip_idle_calls(const struct Binary *binary, uint32_t *first, uint32_t *end) {}
#else
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>

enum { MAX_FILES = 32, CHILD_OUTPUT_BYTES = 1 << 18, HITS_SHIFT = 24, MANY_FORKS = 8 };

/* Followed by the start of `struct Shared`, each counter that was hit, and the output. */
struct Record { uint32_t number, is_usable, status, noted_bytes, hit_counters, output_bytes; };

static struct {
  uint64_t counters, milliseconds, memory_bytes;
  int balance; /* the usable children less the others */
  struct Shared before;
  uint32_t hits[MAX_COUNTERS];
  char records[PATH_MAX];
} *host;

/* The one place from which any system call is allowed. It leaves errno alone. */
__attribute__((visibility("hidden"))) long own_call(long number, long, long, long, long);
__attribute__((visibility("hidden"))) extern const char after_own_call[];
__asm__(".pushsection .text\nown_call: mov %rdi, %rax; mov %rsi, %rdi; mov %rdx, %rsi\n"
        "mov %rcx, %rdx; mov %r8, %r10; syscall\nafter_own_call: ret\n.popsection");
#define FOUR(a, b, c, d, ...) (long)(a), (long)(b), (long)(c), (long)(d)
#define CALL(name, ...) own_call(SYS_##name, FOUR(__VA_ARGS__, 0, 0, 0, 0))

/* The first rule counts that has a call's number, and whose masked argument has the value. */
static const struct Rule { uint32_t number, argument, mask, value, is_refused; } rules[] = {
  {SYS_write, 0, -1, 1}, {SYS_write, 0, -1, 2}, {SYS_writev, 0, -1, 1}, {SYS_writev, 0, -1, 2},
  {SYS_brk}, {SYS_mmap, 3, MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED | MAP_ANONYMOUS, 1}, {SYS_mmap},
  {SYS_munmap}, {SYS_mremap}, {SYS_mprotect}, {SYS_futex}, {SYS_exit_group},
  /* Files are only read, and the host puts back their offsets. */
  {SYS_open, 1, O_ACCMODE | O_CREAT | O_TRUNC}, {SYS_openat, 2, O_ACCMODE | O_CREAT | O_TRUNC},
  {SYS_lseek, 0, -1, 1, 1}, {SYS_lseek, 0, -1, 2, 1}, {SYS_lseek, 0, -MAX_FILES},
  {SYS_read, 0, -MAX_FILES}, {SYS_readv, 0, -MAX_FILES}, {SYS_getdents64, 0, -MAX_FILES},
  {SYS_pread64}, {SYS_close}, {SYS_fstat}, {SYS_newfstatat}, {SYS_stat}, {SYS_lstat}, {SYS_statx},
  {SYS_access}, {SYS_faccessat}, {SYS_readlink}, {SYS_getcwd}, {SYS_chdir},
  {SYS_ioctl, 1, -1, TCGETS}, {SYS_ioctl, 1, -1, TIOCGWINSZ}, {SYS_ioctl, 1, -1, FIONREAD},
  {SYS_fcntl, 1, -1, F_GETFL},
  {SYS_rt_sigaction, 0, -1, SIGSYS, 1}, {SYS_rt_sigaction}, {SYS_rt_sigprocmask}, {SYS_rt_sigreturn},
  {SYS_sigaltstack}, {SYS_getpid}, {SYS_gettid}, {SYS_tgkill},
  {SYS_getrandom}, {SYS_getuid}, {SYS_geteuid}, {SYS_getgid}, {SYS_getegid}, {SYS_uname},
  {SYS_sysinfo}, {SYS_sched_getaffinity}, {SYS_getrlimit}, {SYS_prlimit64},
  /* No clock of CPU time, which starts anew in a child. */
  {SYS_clock_gettime, 0, ~(CLOCK_MONOTONIC | CLOCK_MONOTONIC_RAW)}, {SYS_gettimeofday}, {SYS_time},
  {SYS_nanosleep}, {SYS_clock_nanosleep},
};

#define LOAD(offset) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset)
#define FIELD(name) offsetof(struct seccomp_data, name)
#define UNLESS(value, skipped) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)(value), 0, skipped)
#define ALLOW_IF(holds) BPF_STMT(BPF_RET | BPF_K, (holds) ? SECCOMP_RET_ALLOW : SECCOMP_RET_TRAP)

static int restrict_calls(void) {
  enum { RULES = sizeof rules / sizeof *rules };
  uintptr_t own = (uintptr_t)after_own_call;
  struct { struct sock_filter first[8], of_rule[RULES][6], last; } program = {
    {LOAD(FIELD(instruction_pointer)), UNLESS(own, 3), LOAD(FIELD(instruction_pointer) + 4),
     UNLESS(own >> 32, 1), ALLOW_IF(1),
     LOAD(FIELD(arch)), BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AUDIT_ARCH_X86_64, 1, 0), ALLOW_IF(0)},
    .last = ALLOW_IF(0),
  };
  for (const struct Rule *rule = rules; rule < rules + RULES; rule++) {
    struct sock_filter code[] = {
      LOAD(FIELD(nr)), UNLESS(rule->number, 4), LOAD(FIELD(args) + 8 * rule->argument),
      BPF_STMT(BPF_ALU | BPF_AND | BPF_K, rule->mask), UNLESS(rule->value, 1), ALLOW_IF(!rule->is_refused),
    };
    memcpy(program.of_rule[rule - rules], code, sizeof code);
  }
  struct sock_fprog filter = {sizeof program / sizeof program.last, program.first};
  return syscall(SYS_prctl, (long)PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 &&
         CALL(seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter) == 0;
}

/* The agent makes the process that it starts the leader of a group. */
static void become_host(void) {
  struct stat threads;
  if (CALL(getpgid, 0) != first_process) return;
  if (CALL(stat, "/proc/self/task", &threads) < 0 || threads.st_nlink != 3) return;
  long room = syscall(SYS_mmap, 0L, sizeof *host, (long)(PROT_READ | PROT_WRITE),
                      (long)(MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE), -1L, 0L);
  if (room == -1 || !restrict_calls()) return;
  host = (void *)room;
  host->counters = shared->counters, host->milliseconds = shared->child_milliseconds;
  host->memory_bytes = shared->child_bytes;
  snprintf(host->records, sizeof host->records, "%s/%s/records", folder, slot);
  for (uint64_t i = 0; i < shared->fork_count; i++) {
    uint32_t mutant = shared->forks[i].mutant % MAX_SWITCHES;
    forks_at[mutant] = __vfit_on[mutant] = 1;
  }
  shared->is_hosted = 1;
}

static void give_up(void) {
  shared->is_hosted = 0;
  CALL(exit_group, 1);
}

static long or_give_up(long result) {
  if (result < 0) give_up();
  return result;
}

/* A child would have another number than the one that the program has kept. */
__attribute__((weak)) pid_t getpid(void) {
  if (host) give_up();
  return CALL(getpid, 0);
}

/* The part of the shared file that is in use, up to the hits. */
static size_t noted_bytes(const struct Shared *state) {
  uint64_t count = state->interruptions < MAX_INTERRUPTIONS ? state->interruptions : MAX_INTERRUPTIONS;
  return (const char *)(state->interrupted + count) - (const char *)state;
}

static void copy_counts(struct Shared *to, const struct Shared *from) {
  memcpy(to, from, noted_bytes(from));
  memcpy(to->hits, from->hits, host->counters);
}

static void become_child(uint32_t mutant, uint32_t evaluation) {
  int timer;
  struct sigevent ending = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGKILL};
  struct itimerspec limit = {.it_value = {host->milliseconds / 1000, host->milliseconds % 1000 * 1000000}};
  struct rlimit output = {CHILD_OUTPUT_BYTES, CHILD_OUTPUT_BYTES};
  host = 0, __vfit_on[mutant] = 1, flipped = evaluation, first_process = CALL(getpid, 0);
  if (CALL(timer_create, CLOCK_MONOTONIC, &ending, &timer) < 0 || CALL(timer_settime, timer, 0, &limit) < 0 ||
      CALL(setrlimit, RLIMIT_FSIZE, &output) < 0)
    CALL(kill, first_process, SIGKILL);
}

static void append(long file, const void *bytes, size_t size) {
  if (CALL(write, file, bytes, size) != size) give_up();
}

static void write_record(uint32_t number, int status) {
  long printed = or_give_up(CALL(lseek, 1, 0, SEEK_END)), start = 0;
  int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  struct Record record = {number, .status = status};
  if (signal != SIGSYS && signal != SIGKILL && printed < CHILD_OUTPUT_BYTES) {
    record.is_usable = 1, record.noted_bytes = noted_bytes(shared), record.output_bytes = printed;
    for (uint32_t counter = 0; counter < host->counters; counter++)
      if (shared->hits[counter]) host->hits[record.hit_counters++] = counter | (uint32_t)shared->hits[counter] << HITS_SHIFT;
  }
  /* A test that writes files, say, would otherwise run twice for each mutant. */
  if ((host->balance += signal == SIGSYS ? -1 : 1) < -2) give_up();
  long file = or_give_up(CALL(open, host->records, O_WRONLY));
  CALL(lseek, file, 0, SEEK_END);
  append(file, &record, sizeof record);
  append(file, shared, record.noted_bytes);
  append(file, host->hits, record.hit_counters * sizeof *host->hits);
  if (CALL(sendfile, file, 1, &start, record.output_bytes) != record.output_bytes) give_up();
  CALL(close, file);
}

/* The C library's fork would run the program's handlers, and the child's end would signal it. */
static void fork_at(uint32_t mutant) {
  long offsets[MAX_FILES];
  struct rusage usage;
  int status;
  if (!host) return;
  for (int file = 0; file < MAX_FILES; file++)
    if ((offsets[file] = CALL(lseek, file, 0, SEEK_CUR)) == -ESPIPE) give_up();
  copy_counts(&host->before, shared);
  for (uint32_t number = 0; number < shared->fork_count; number++) {
    if (shared->forks[number].mutant != mutant) continue;
    long child = or_give_up(CALL(clone, 0));
    if (!child) return become_child(mutant, shared->forks[number].flipped);
    or_give_up(CALL(wait4, child, &status, __WALL, &usage));
    write_record(number, (uint64_t)usage.ru_maxrss * 1024 > host->memory_bytes ? SIGKILL : status);
    copy_counts(shared, &host->before);
    or_give_up(CALL(ftruncate, 1, offsets[1]));
    for (int file = 0; file < MAX_FILES; file++)
      if (offsets[file] >= 0) CALL(lseek, file, offsets[file], SEEK_SET);
  }
}

static long output_length(void) { return CALL(lseek, 1, 0, SEEK_CUR); }

/* Blocks outside the sources, as in the C++ library's templates, report themselves for nothing, and
 * that can take half of the time. So a host jumps over `lea guards, %rdi; add $n, %rdi; call`.
 */
static void skip_idle_calls(const struct Binary *binary, uint32_t *first, uint32_t *end) {
  enum { PAGE_BYTES = 4096, LONGEST = 19, CALL_CODE = 0xe8, SHORT_JUMP_CODE = 0xeb };
  unsigned char *at = (void *)binary->code_start, *last = (unsigned char *)binary->code_end - LONGEST;
  uintptr_t page = binary->code_start & -PAGE_BYTES, size = binary->code_end - page;
  if (!host || !at || shared->fork_count < MANY_FORKS) return;
  if (CALL(mprotect, page, size, PROT_READ | PROT_WRITE | PROT_EXEC) < 0) return;
  for (; at < last && (at = memmem(at, last - at, "\x48\x8d\x3d", 3)); at += 3) {
    int32_t distance, added = 0;
    unsigned char *call = at + 7;
    memcpy(&distance, at + 3, sizeof distance);
    if (!memcmp(call, "\x48\x81\xc7", 3)) memcpy(&added, call + 3, sizeof added), call += 7;
    else if (!memcmp(call, "\x48\x83\xc7", 3)) added = (signed char)call[3], call += 4;
    uint32_t *guard = (void *)(at + 7 + distance + added);
    if (*call == CALL_CODE && first <= guard && guard < end && !*guard)
      at[0] = SHORT_JUMP_CODE, at[1] = call + 5 - (at + 2);
  }
  or_give_up(CALL(mprotect, page, size, PROT_READ | PROT_EXEC));
}
#endif
