/* Notes how a script has started a process, so that processes.py can run it again by itself. */
#include <poll.h>
#include <sys/stat.h>

enum { INPUT_BYTES = 1 << 16, WAIT_MILLISECONDS = 200, MOST_VAIN_WAITS = 2 };

/* Followed by the folder, the program, its arguments and its variables as strings, and the input. */
struct Start { uint32_t moment, arguments, text_bytes, input_bytes; };

/* Copies all of the standard input and leaves it unread. Gives its size, or -1 if that cannot be. */
static long peek_input(char *input) {
  struct pollfd closed = {0};
  int copy[2];
  long offset = syscall(SYS_lseek, 0L, 0L, (long)SEEK_CUR), size;
  if (offset >= 0) {
    size = syscall(SYS_read, 0L, input, (long)INPUT_BYTES);
    syscall(SYS_lseek, 0L, offset, (long)SEEK_SET);
    return size < INPUT_BYTES ? size : -1;
  }
  /* A script that talks with its program would wait for it in turn. */
  if (trace->vain_waits >= MOST_VAIN_WAITS) return -1;
  if (syscall(SYS_poll, &closed, 1L, (long)WAIT_MILLISECONDS) != 1) return trace->vain_waits++, -1;
  if (syscall(SYS_pipe, copy) < 0) return -1;
  size = syscall(SYS_tee, 0L, (long)copy[1], (long)INPUT_BYTES, (long)SPLICE_F_NONBLOCK);
  if (size > 0) size = syscall(SYS_read, (long)copy[0], input, size);
  syscall(SYS_close, (long)copy[0]), syscall(SYS_close, (long)copy[1]);
  return size < INPUT_BYTES ? size : -1;
}

static size_t size_of_strings(char **strings) {
  size_t size = 0;
  for (; *strings; strings++) size += __builtin_strlen(*strings) + 1;
  return size;
}

static char *put_strings(char *to, char **strings) {
  for (; *strings; strings++)
    for (const char *from = *strings; (*to++ = *from++);) {}
  return to;
}

static void note_process(int count, char **arguments, char **variables) {
  static char here[PATH_MAX], program[PATH_MAX], input[INPUT_BYTES];
  char *paths[] = {here, program, 0};
  uint32_t now = output_log ? moment() : 0;
  if (!output_log && trace->processes > 1) return;
  long input_bytes = count > 0 ? peek_input(input) : -1;
  if (input_bytes < 0 || syscall(SYS_getcwd, here, sizeof here) < 0) return;
  if (syscall(SYS_readlink, "/proc/self/exe", program, sizeof program - 1) < 0) return;
  size_t text_bytes = size_of_strings(paths) + size_of_strings(arguments + 1) + size_of_strings(variables);
  struct Start start = {now, count, text_bytes, input_bytes};
  size_t size = sizeof start + text_bytes + input_bytes;
  if (trace->start_bytes + size > sizeof trace->starts) return;
  uint32_t at = __atomic_fetch_add(&trace->start_bytes, size, __ATOMIC_RELAXED);
  if (at + size > sizeof trace->starts) return;
  memcpy(trace->starts + at, &start, sizeof start);
  char *end = put_strings(put_strings(put_strings(trace->starts + at + sizeof start, paths), arguments + 1), variables);
  memcpy(end, input, input_bytes);
}
