// Runs the scripts tests/AREA/CASE.tn, and compares what they do with what their comments say:
//
//   #> TEXT     a line of the standard output
//   #2> TEXT    a line of the standard error
//   #< TEXT     a line of the standard input
//   #? STATUS   the exit status, if it is not 0
//   #$ WORDS    the arguments of tansy, with @ for the script, if they are not just that
//
// Each of these has a line to itself. A script runs in its own folder.
#define _XOPEN_SOURCE 700

#include <glob.h>
#include <poll.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// A text fits in a pipe, so the input can be written before anything reads it.
enum { MAX_TEXT = 4096, MAX_PATH = 256, MAX_WORDS = 16 };

typedef struct {
  char bytes[MAX_TEXT];
  size_t length;
} Text;

typedef struct {
  Text out, err;
  int status;
} Outcome;

typedef struct {
  Text input, command;
  Outcome expected;
} Case;

static _Noreturn void runner_die(const char *what) {
  perror(what);
  exit(2);
}

// Returns the rest of the line after the mark and one space, or NULL.
static const char *case_directive(const char *line, const char *mark) {
  size_t length = strlen(mark);
  if (strncmp(line, mark, length) != 0) return NULL;
  return line + length + (line[length] == ' ');
}

static void case_load(Case *test, const char *path) {
  const struct {
    const char *mark;
    Text *text;
  } marks[] = {
    {"#>", &test->expected.out}, {"#2>", &test->expected.err},
    {"#<", &test->input}, {"#$", &test->command},
  };
  FILE *file = fopen(path, "r");
  if (!file) runner_die(path);
  char line[MAX_TEXT];
  while (fgets(line, sizeof line, file)) {
    const char *rest = case_directive(line, "#?");
    if (rest) test->expected.status = atoi(rest);
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
      if (!(rest = case_directive(line, marks[i].mark))) continue;
      Text *text = marks[i].text;
      snprintf(text->bytes + text->length, MAX_TEXT - text->length, "%s", rest);
      text->length = strlen(text->bytes);
    }
  }
  fclose(file);
  if (test->command.length == 0) strcpy(test->command.bytes, "@");
}

static _Noreturn void case_exec(Case *test, char *path) {
  char *program = realpath(TANSY, NULL);
  if (!program) runner_die(TANSY);
  char *slash = strrchr(path, '/');
  *slash = '\0';
  if (chdir(path) != 0) runner_die(path);

  char *words[MAX_WORDS + 1] = {program};
  char *word = strtok(test->command.bytes, " \n");
  for (int i = 1; word && i < MAX_WORDS; i++, word = strtok(NULL, " \n")) {
    words[i] = strcmp(word, "@") == 0 ? slash + 1 : word;
  }
  execv(program, words);
  runner_die(program);
}

static void case_execute(Case *test, char *path, Outcome *actual) {
  int in[2], out[2], err[2];
  if (pipe(in) != 0 || pipe(out) != 0 || pipe(err) != 0) runner_die("pipe");
  if (write(in[1], test->input.bytes, test->input.length) < 0) runner_die("write");
  close(in[1]);
  fflush(stdout);
  pid_t child = fork();
  if (child < 0) runner_die("fork");
  if (child == 0) {
    dup2(in[0], STDIN_FILENO);
    dup2(out[1], STDOUT_FILENO);
    dup2(err[1], STDERR_FILENO);
    close(out[0]);
    close(err[0]);
    case_exec(test, path);
  }
  close(in[0]);
  close(out[1]);
  close(err[1]);

  // A full text reads as the end, and the closed pipe then stops a script that prints for ever.
  struct pollfd pipes[] = {{.fd = out[0], .events = POLLIN}, {.fd = err[0], .events = POLLIN}};
  while (pipes[0].fd >= 0 || pipes[1].fd >= 0) {
    if (poll(pipes, 2, -1) < 0) runner_die("poll");
    for (int i = 0; i < 2; i++) {
      if (pipes[i].revents == 0) continue;
      Text *text = i == 0 ? &actual->out : &actual->err;
      ssize_t size = read(pipes[i].fd, text->bytes + text->length, MAX_TEXT - 1 - text->length);
      if (size > 0) {
        text->length += (size_t)size;
      } else {
        close(pipes[i].fd);
        pipes[i].fd = -1;
      }
    }
  }
  int status;
  if (waitpid(child, &status, 0) < 0) runner_die("waitpid");
  actual->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static bool text_equal(const Text *a, const Text *b) {
  return a->length == b->length && memcmp(a->bytes, b->bytes, a->length) == 0;
}

static size_t text_line_length(const char *line) {
  size_t length = strcspn(line, "\n");
  return length + (line[length] == '\n');
}

static void text_show_line(char sign, const char *line, size_t length) {
  if (length == 0) return;
  printf("%c %.*s%s", sign, (int)length, line, line[length - 1] == '\n' ? "" : " (no newline)\n");
}

static void text_show_difference(const char *stream, const Text *expected, const Text *actual) {
  if (text_equal(expected, actual)) return;
  printf("--- expected %s\n+++ actual %s\n", stream, stream);
  for (const char *a = expected->bytes, *b = actual->bytes; *a || *b;) {
    size_t a_length = text_line_length(a), b_length = text_line_length(b);
    bool same = a_length == b_length && memcmp(a, b, a_length) == 0;
    text_show_line(same ? ' ' : '-', a, a_length);
    if (!same) text_show_line('+', b, b_length);
    a += a_length;
    b += b_length;
  }
}

static bool case_run(const char *name) {
  char path[MAX_PATH];
  snprintf(path, sizeof path, "tests/%s.tn", name);
  Case test = {0};
  Outcome actual = {0};
  case_load(&test, path);
  case_execute(&test, path, &actual);

  const Outcome *expected = &test.expected;
  bool passed = actual.status == expected->status && text_equal(&expected->out, &actual.out) &&
                text_equal(&expected->err, &actual.err);
  printf("%s %s\n", passed ? "ok" : "FAILED", name);
  text_show_difference("output", &expected->out, &actual.out);
  text_show_difference("errors", &expected->err, &actual.err);
  if (actual.status != expected->status) {
    printf("expected status %d, got %d\n", expected->status, actual.status);
  }
  return passed;
}

int main(int argc, char **argv) {
  bool list = argc == 2 && strcmp(argv[1], "--list") == 0;
  int failures = 0;
  if (argc > 1 && !list) {
    for (int i = 1; i < argc; i++) failures += !case_run(argv[i]);
    return failures > 0;
  }

  glob_t found;
  if (glob("tests/*/*.tn", 0, NULL, &found) != 0) {
    fputs("run-tests: no tests here; start it in the top folder of the project\n", stderr);
    return 2;
  }
  for (size_t i = 0; i < found.gl_pathc; i++) {
    char *name = found.gl_pathv[i] + strlen("tests/");
    *strrchr(name, '.') = '\0';
    if (list) {
      puts(name);
    } else {
      failures += !case_run(name);
    }
  }
  if (!list) printf("%zu tests, %d failed\n", found.gl_pathc, failures);
  globfree(&found);
  return failures > 0;
}
