#include <errno.h>
#include <string.h>

#include "tansy.h"

enum { STATUS_ERROR = 1, STATUS_SYNTAX = 2, STATUS_USAGE = 64, STATUS_NO_INPUT = 66 };

typedef struct {
  const char *path;  // or what messages show in its place
  const char *code;
  bool check, gc_stress;
  char **arguments;
} Options;

static const char usage[] =
  "usage: tansy [OPTION]... (FILE | - | -e CODE) [ARGUMENT]...\n"
  "  --check      only look for syntax errors\n"
  "  --gc-stress  collect garbage as often as possible\n"
  "  --help, --version\n";

static int main_misuse(const char *problem, const char *word) {
  fprintf(stderr, "tansy: %s%s (try --help)\n", problem, word);
  return STATUS_USAGE;
}

// Returns NULL after a failure, which errno describes.
static String *main_read(Vm *vm, const char *path) {
  FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
  if (!file) return NULL;
  String *source = string_from(vm, "");
  char chunk[4096];
  for (size_t size; (size = fread(chunk, 1, sizeof chunk, file)) > 0;) {
    string_append(vm, source, chunk, size);
  }
  if (ferror(file)) source = NULL;
  int reason = errno;
  if (file != stdin) fclose(file);
  errno = reason;
  return source;
}

static int main_report(const Error *error, const char *path) {
  bool in_syntax = error->position.column > 0;
  // On a terminal, the message should come after what the script has printed.
  fflush(stdout);
  fprintf(stderr, "%s:%d", path, error->position.line);
  if (in_syntax) fprintf(stderr, ":%d", error->position.column);
  fprintf(stderr, ": %s: %s\n%s", error->kind->bytes, error->message->bytes, error->trace->bytes);
  return in_syntax ? STATUS_SYNTAX : STATUS_ERROR;
}

static int main_run(Vm *vm, const Options *options, jmp_buf *escape) {
  vm->escape = escape;
  if (setjmp(*escape) != 0) {
    return vm->error ? main_report(vm->error, options->path) : vm->exit_status;
  }

  String *source = options->code ? string_from(vm, options->code) : main_read(vm, options->path);
  if (!source) {
    fprintf(stderr, "tansy: cannot read %s: %s\n", options->path, strerror(errno));
    return STATUS_NO_INPUT;
  }
  List *arguments = list_new(vm, NULL, 0);
  for (char **argument = options->arguments; *argument; argument++) {
    list_push(vm, arguments, value_of(string_from(vm, *argument)));
  }
  vm_define(vm, "args", value_of(arguments));

  Proto *script = compile_script(vm, source);
  if (!options->check) vm_run_script(vm, script);
  return 0;
}

int main(int argc, char **argv) {
  Options options = {0};
  int next = 1;
  while (next < argc && !options.path) {
    const char *word = argv[next++];
    if (word[0] != '-' || word[1] == '\0') {
      options.path = word;
    } else if (strcmp(word, "-e") == 0) {
      if (next == argc) return main_misuse("no code after ", word);
      options.path = word;
      options.code = argv[next++];
    } else if (strcmp(word, "--check") == 0) {
      options.check = true;
    } else if (strcmp(word, "--gc-stress") == 0) {
      options.gc_stress = true;
    } else if (strcmp(word, "--help") == 0) {
      fputs(usage, stdout);
      return 0;
    } else if (strcmp(word, "--version") == 0) {
      puts("tansy " TANSY_VERSION);
      return 0;
    } else {
      return main_misuse("unknown option ", word);
    }
  }
  if (!options.path) return main_misuse("no script", "");
  options.arguments = argv + next;

  Vm vm;
  jmp_buf escape;
  vm_init(&vm);
  vm.gc_stress = options.gc_stress;
  int status = main_run(&vm, &options, &escape);
  vm_free(&vm);
  if (fflush(stdout) != 0 || ferror(stdout)) {
    fputs("tansy: cannot write the output\n", stderr);
    return STATUS_ERROR;
  }
  return status;
}
