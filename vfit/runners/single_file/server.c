/* The fork server. server.py speaks to it over the socket that is its standard input. */

static void receive(void *buffer, size_t size) {
  for (long got; size > 0; size -= got, buffer = (char *)buffer + got)
    if ((got = syscall(SYS_read, CHANNEL, buffer, size)) <= 0) leave(0);
}

static void transmit(struct iovec *parts, int count) {
  if (syscall(SYS_writev, CHANNEL, parts, count) < 0) leave(0);
}

/* Fixed addresses and a fixed stack size make even a wild run repeat. */
static void restart_alike(char **argv) {
  struct rlimit stack;
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = STACK_BYTES;
  setrlimit(RLIMIT_STACK, &stack);
  personality(ADDR_NO_RANDOMIZE);
  syscall(SYS_execve, argv[0], (char *[]){argv[0], "serve", 0}, (char *[]){0});
}

static void prepare_process(void) {
  static char output_buffer[4096];
  void *signal_stack = share(SIGNAL_STACK_BYTES);
  long output = syscall(SYS_memfd_create, "output", 0);
  syscall(SYS_dup2, 0, CHANNEL);
  syscall(SYS_dup2, syscall(SYS_open, "/dev/null", O_RDONLY), INPUT);
  syscall(SYS_dup2, output, OUTPUT);
  syscall(SYS_dup2, output, ERRORS);
  open_streams();
  setvbuf(stdout, output_buffer, _IOFBF, sizeof output_buffer);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){OUTPUT_BYTES, OUTPUT_BYTES});
  catch_signals((const int[]){SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGXFSZ, SIGALRM, 0}, 0, signal_stack);
  /* A batch jumps out of this handler, and may need it again. */
  catch_signals((const int[]){SIGILL, 0}, SA_NODEFER, signal_stack);
  atexit(on_exit_call);
}

/* One bit per order of magnitude, so that the search sees a loop run longer. */
static unsigned char bucket(uint32_t count) {
  return count < 3 ? count : count == 3 ? 4 : count < 8 ? 8 : count < 16 ? 16 : count < 32 ? 32
         : count < 128 ? 64 : 128;
}

/* The request that a child has taken, and how far it got with it. */
static struct {
  struct Request request;
  enum { NONE, TAKEN, BETWEEN_TESTS, STARTED, ANSWERING } state;
} *pending;
/* A batch's tests, and then its rows. */
static char *batch;
static uint64_t batch_capacity;
static unsigned char *buckets;

static void send_reply(int status) {
  complete_reply(status);
  for (unsigned mark = 0; mark < setup.marks; mark++) {
    buckets[mark] = bucket(shared->hits[mark]);
    if (shared->hits[mark] > shared->reply.most_hits) shared->reply.most_hits = shared->hits[mark];
  }
  unsigned consumed = shared->reply.consumed;
  transmit((struct iovec[]){{shared, sizeof *shared}, {buckets, setup.marks}, {kinds, consumed},
                            {values, consumed * sizeof *values}, {shown, shared->reply.shown}}, 5);
}

/* In a request for a batch, `given` is the size of its tests in bytes. */
static uint64_t batch_size(void) { return request.tests ? request.given + request.tests * row_size() : 0; }

/* After a wild write, a child may fail at this. Its parent then answers in its place. */
static void answer(int status) {
  pending->state = ANSWERING;
  syscall(SYS_alarm, 0);
  if (request.tests) transmit(&(struct iovec){batch + pending->request.given, request.tests * row_size()}, 1);
  else send_reply(status);
  pending->state = NONE;
}

static void conclude_run(int status) {
  if (request.tests) write_row(status);
  if (request.tests > progress->done) pending->state = BETWEEN_TESTS;
  else answer(status);
}

static void take_request(void) {
  if (pending->state == NONE) receive(&pending->request, sizeof request), pending->state = TAKEN;
  request = pending->request;
}

static void receive_test(void) {
  receive(kinds, request.given);
  receive(values, request.given * sizeof *values);
  if (setup.stdio) {
    char *bytes = share(request.stdin_size + 1);
    receive(bytes, request.stdin_size);
    set_stdin(bytes, request.stdin_size);
    munmap(bytes, request.stdin_size + 1);
  }
}

static void take_next_test(void) {
  if (pending->state == TAKEN) {
    receive(batch, request.given);
    *progress = (struct Progress){.test = batch, .row = batch + request.given};
  }
  load_test();
}

static _Bool needs_parent(void) { return request.tests == UINT64_MAX || batch_size() > batch_capacity; }

__attribute__((noinline)) static _Noreturn void run_requests(void) {
  if (!__builtin_setjmp(next_run)) take_snapshot();
  take_request();
  if (needs_parent()) leave(0);
  if (request.tests) take_next_test();
  else receive_test();
  clear_reply();
  clear_stack();
  pending->state = STARTED;
  if (!snapshot) syscall(SYS_close, CHANNEL);
  run_program();
}

static void serve_by_child(void) {
  int status;
  long child = syscall(SYS_fork);
  if (child == 0) run_requests();
  if (child < 0 || syscall(SYS_wait4, child, &status, 0, 0) < 0) leave(1);
  request = pending->request;
  if (pending->state == STARTED) conclude_run(status);
  else if (pending->state == ANSWERING) answer(status);
  else if (pending->state == TAKEN && !needs_parent()) leave(1);
}

int __wrap_main(int argc, char **argv) {
  if (argc == 1) restart_alike(argv);
  prepare_process();
  receive(&setup, sizeof setup);
  if (setup.stdio) {
    syscall(SYS_dup2, syscall(SYS_memfd_create, "input", 0), INPUT);
    syscall(SYS_dup2, syscall(SYS_open, "/dev/null", O_WRONLY), ERRORS);
  }
  receive(constant_kinds, setup.constants);
  receive(constants, setup.constants * sizeof *constants);
  buckets = share(setup.marks + 1);
  pending = share(sizeof *pending);
  progress = share(sizeof *progress);
  shared = share(shared_size());
  values = share(MAX_SLOTS * sizeof *values);
  kinds = share(MAX_SLOTS);
  shown = share(SHOWN_BYTES);
  transmit(&(struct iovec){"R", 1}, 1);
  for (;;) {
    take_request();
    if (request.tests == UINT64_MAX) leave(77); /* as container.sh expects */
    if (batch_size() > batch_capacity) {
      if (batch) munmap(batch, batch_capacity);
      batch = share(batch_capacity = batch_size() + (1 << 20));
    }
    serve_by_child();
  }
}
