/* Runs in the sandbox, and starts the builds and tests that shell.py asks for over standard input.
 * A container takes a tenth of a second to make, and a test a few thousandths.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { OUTPUT_BYTES = 64 << 20, KEPT_BYTES = 8 << 20, PAGE_BYTES = 4096, CHECK_MILLISECONDS = 50 };

/* Followed by strings: the folder, the arguments, and the variables to set. A request without
 * arguments runs nothing, and removes what the commands since the last such request have left.
 */
static struct { uint64_t milliseconds, is_test, stack_bytes, memory_bytes, slot, arguments, size; } request;
static struct { uint64_t status, timed_out, microseconds, peak_bytes, size; } reply;

/* Calls `visit` on each child that a process has, and says how many there were. */
static int visit_children(pid_t parent, void (*visit)(pid_t)) {
  char path[64];
  int count = 0;
  snprintf(path, sizeof path, "/proc/%d/task/%d/children", parent, parent);
  FILE *children = fopen(path, "re");
  for (pid_t child; children && fscanf(children, "%d", &child) == 1; count++) visit(child);
  if (children) fclose(children);
  return count;
}

static void end_process(pid_t child) {
  kill(child, SIGKILL);
  waitpid(child, 0, 0);
  reply.status = 1;
}

/* Orphans become children of this process, and so do daemons. */
static void end_processes(void) {
  while (visit_children(getpid(), end_process)) continue;
}

static uint64_t note_memory(uint64_t bytes) {
  if (bytes > reply.peak_bytes) reply.peak_bytes = bytes;
  return bytes;
}

/* Memory in use is limited, not address space, of which threads and sanitizers reserve a lot. */
static void limit_memory(pid_t process) {
  char path[64];
  unsigned long pages = 0;
  snprintf(path, sizeof path, "/proc/%d/statm", process);
  FILE *sizes = fopen(path, "re");
  if (sizes) fscanf(sizes, "%*s %lu", &pages), fclose(sizes);
  if (note_memory(pages * PAGE_BYTES) > request.memory_bytes) kill(process, SIGKILL);
  visit_children(process, limit_memory);
}

static struct timespec first_test_started;

static int remove_if_new(const char *path, const struct stat *entry, int kind, struct FTW *place) {
  struct timespec changed = entry->st_ctim, start = first_test_started;
  int is_new = changed.tv_sec == start.tv_sec ? changed.tv_nsec >= start.tv_nsec : changed.tv_sec > start.tv_sec;
  if (place->level > 0 && is_new && remove(path) == 0) reply.status = 1;
  return 0;
}

/* The folders are the container's own, and what is mounted in them is passed over. */
static void sweep(char **private_folders) {
  struct stat top, folder;
  reply.status = 0;
  end_processes();
  for (stat("/", &top); first_test_started.tv_sec && *private_folders; private_folders++)
    if (stat(*private_folders, &folder) == 0 && folder.st_dev == top.st_dev)
      nftw(*private_folders, remove_if_new, 16, FTW_DEPTH | FTW_MOUNT | FTW_PHYS);
  first_test_started.tv_sec = 0;
}

static void transfer(ssize_t (*move)(int, void *, size_t), void *bytes, size_t size) {
  for (ssize_t done; size > 0; size -= done, bytes = (char *)bytes + done)
    if ((done = move(0, bytes, size)) <= 0) end_processes(), exit(0);
}

static ssize_t send_bytes(int file, void *bytes, size_t size) { return write(file, bytes, size); }

static _Noreturn void start(char *strings, int output, const sigset_t *usual) {
  char *arguments[request.arguments + 1], *next = strchr(strings, 0) + 1;
  for (uint64_t i = 0; i < request.arguments; i++, next = strchr(next, 0) + 1) arguments[i] = next;
  arguments[request.arguments] = 0;
  for (; next < strings + request.size; next = strchr(next, 0) + 1) putenv(next);
  sigprocmask(SIG_SETMASK, usual, 0);
  setpgid(0, 0);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), 0);
  dup2(output, 1);
  dup2(output, 2);
  if (request.stack_bytes) {
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = stack.rlim_max < request.stack_bytes ? stack.rlim_max : request.stack_bytes;
    setrlimit(RLIMIT_STACK, &stack);
  }
  /* runtime.c finds its files by this number. Linux ignores the limit. */
  if (request.slot) setrlimit(RLIMIT_LOCKS, &(struct rlimit){request.slot, request.slot});
  personality(ADDR_NO_RANDOMIZE);
  if (chdir(strings) == 0) execvp(arguments[0], arguments);
  perror(arguments[0]);
  _exit(127);
}

static int64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

/* Until the child ends, its time is up, or vfit closes the socket. */
static void await(pid_t child, int endings, int output) {
  struct pollfd watched[] = {{endings, POLLIN}, {0, POLLIN}};
  struct signalfd_siginfo ending;
  struct rusage usage;
  siginfo_t state = {0};
  int status;
  reply.peak_bytes = 0;
  for (int64_t left, end = now() + request.milliseconds; !state.si_pid && !watched[1].revents;) {
    if ((reply.timed_out = (left = end - now()) <= 0)) break;
    int events = poll(watched, 2, left < CHECK_MILLISECONDS ? left : CHECK_MILLISECONDS);
    if (events > 0 && watched[0].revents) read(endings, &ending, sizeof ending);
    if (!events && request.is_test) visit_children(getpid(), limit_memory);
    if (request.is_test && lseek(output, 0, SEEK_CUR) > OUTPUT_BYTES) kill(-child, SIGXFSZ);
    waitid(P_PID, child, &state, WEXITED | WNOHANG | WNOWAIT);
  }
  if (!request.is_test || !state.si_pid) kill(-child, SIGKILL);
  kill(child, SIGKILL);
  wait4(child, &status, 0, &usage);
  reply.status = status;
  note_memory(usage.ru_maxrss * 1024);
  reply.microseconds = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000 +
                       usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
}

/* Of a long output, the start and the end are kept. */
static size_t read_output(int output, char *kept, size_t room) {
  size_t size = lseek(output, 0, SEEK_END), half = room / 2;
  if (size <= room) return pread(output, kept, size, 0);
  return pread(output, kept, half, 0) + pread(output, kept + half, half, size - half);
}

/* The arguments are the folders that `sweep` may clear. */
int main(int argc, char **argv) {
  static char kept[KEPT_BYTES];
  sigset_t children, usual;
  sigemptyset(&children);
  sigaddset(&children, SIGCHLD);
  sigprocmask(SIG_BLOCK, &children, &usual);
  int endings = signalfd(-1, &children, SFD_CLOEXEC);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  for (;;) {
    transfer(read, &request, sizeof request);
    if (!request.arguments) {
      sweep(argv + 1);
      transfer(send_bytes, &reply, sizeof reply);
      continue;
    }
    char *strings = malloc(request.size);
    transfer(read, strings, request.size);
    if (!request.is_test) first_test_started.tv_sec = 0; /* what a build leaves is needed */
    else if (!first_test_started.tv_sec) clock_gettime(CLOCK_REALTIME_COARSE, &first_test_started);
    int output = memfd_create("output", MFD_CLOEXEC);
    pid_t child = fork();
    if (child < 0) return 1;
    if (child == 0) start(strings, output, &usual);
    await(child, endings, output);
    reply.size = read_output(output, kept, sizeof kept);
    transfer(send_bytes, &reply, sizeof reply);
    transfer(send_bytes, kept, reply.size);
    close(output);
    free(strings);
  }
}
