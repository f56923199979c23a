/* Runs in the sandbox, and starts the builds and tests that shell.py asks for over standard input.
 * A container takes a tenth of a second to make, and a test a few thousandths.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { TEST_FILE_BYTES = 64 << 20, TEST_STACK_BYTES = 64 << 20, KEPT_BYTES = 8 << 20 };

/* Followed by strings: the folder, the arguments, and the variables to set. */
static struct { uint64_t milliseconds, is_test, limits_address_space, slot, arguments, size; } request;
static struct { uint64_t status, timed_out, microseconds, size; } reply;

static void transfer(ssize_t (*move)(int, void *, size_t), void *bytes, size_t size) {
  for (ssize_t done; size > 0; size -= done, bytes = (char *)bytes + done)
    if ((done = move(0, bytes, size)) <= 0) exit(0);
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
  if (request.is_test) {
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){TEST_FILE_BYTES, TEST_FILE_BYTES});
    if (request.limits_address_space) setrlimit(RLIMIT_AS, &(struct rlimit){2ul << 30, 2ul << 30});
    /* Each copy of a body and each probe enlarges a function's frame, which must not fail a test. */
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = stack.rlim_max < TEST_STACK_BYTES ? stack.rlim_max : TEST_STACK_BYTES;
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
static void await(pid_t child, int endings) {
  struct pollfd watched[] = {{endings, POLLIN}, {0, POLLIN}};
  struct signalfd_siginfo ending;
  struct rusage usage;
  siginfo_t state = {0};
  int status;
  for (int64_t left, end = now() + request.milliseconds; !state.si_pid && !watched[1].revents;) {
    if ((reply.timed_out = (left = end - now()) <= 0)) break;
    if (poll(watched, 2, left) > 0 && watched[0].revents) read(endings, &ending, sizeof ending);
    waitid(P_PID, child, &state, WEXITED | WNOHANG | WNOWAIT);
  }
  kill(-child, SIGKILL);
  kill(child, SIGKILL);
  wait4(child, &status, 0, &usage);
  reply.status = status;
  reply.microseconds = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000 +
                       usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
}

int main(void) {
  static char kept[KEPT_BYTES];
  sigset_t children, usual;
  sigemptyset(&children);
  sigaddset(&children, SIGCHLD);
  sigprocmask(SIG_BLOCK, &children, &usual);
  int endings = signalfd(-1, &children, SFD_CLOEXEC);
  for (;;) {
    transfer(read, &request, sizeof request);
    char *strings = malloc(request.size);
    transfer(read, strings, request.size);
    int output = memfd_create("output", MFD_CLOEXEC);
    pid_t child = fork();
    if (child < 0) return 1;
    if (child == 0) start(strings, output, &usual);
    await(child, endings);
    reply.size = pread(output, kept, request.is_test ? KEPT_BYTES / 8 : KEPT_BYTES, 0);
    transfer(send_bytes, &reply, sizeof reply);
    transfer(send_bytes, kept, reply.size);
    close(output);
    free(strings);
  }
}
