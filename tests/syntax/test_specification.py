"""In each program, the lines that end in `//e` are its elements, and no others are."""

import pytest

from tests.support import HEAD, program
from vfit.syntax.program import Program
from vfit.syntax.truth import Elements
from vfit.tasks.source import Source

PROGRAMS = {
    "a condition that a directive splits": """
int main(void) {
  int x = __VERIFIER_nondet_int();
#if 1
  if (x > 2 //e
#else //e
  if (x > 1 //e
#endif //e
      && x < 9) //e
    x = 0; //e
  x++; //e
  __VERIFIER_assert(x);
  return 0; //e
}""",
    "assertions, assumptions and inputs": """
int main(void) {
  int x = __VERIFIER_nondet_int();
  int unset; //e
  static int kept; //e
  extern int elsewhere;
  typedef int number;
  int y = __VERIFIER_nondet_int() % 4; //e
  assume_abort_if_not(x > 0);
  while (__VERIFIER_nondet_int())
    y++; //e
  for (int i = 0; i < 3; i++)
    __VERIFIER_assert(y != i);
  return 0; //e
}""",
    "guards": """
int main(void) {
  int x = 1; //e
  if (x > 5)
    abort();
  if (x == 3) {
    x = 0;
    reach_error();
  } else {
    x++; //e
  }
  if (x) { //e
    if (x == 2) goto ERROR;
    x--; //e
  }
  if (x < 9)
    return 0; //e
ERROR:
  reach_error();
}""",
    "wrappers": """
#define REQUIRE(c) do { if (!(c)) fail(); } while (0)
#define INPUT __VERIFIER_nondet_int()
void fail(void) { reach_error(); return; }
void check(int c) {
  if (!c) fail();
}
int half(int x) {
  check(x % 2 == 0);
  return x / 2; //e
}
int main(void) {
  int x = INPUT;
  REQUIRE(x > 0);
  x = half(x); //e
}""",
    "richer wrappers, and lookalikes": """
#define PUSH(v) do { __VERIFIER_assert(top < 4); top += v; } while (0)
int top, puts(const char *);
struct { int abort; } job;
void fail(void) {
  puts("bad");
  reach_error();
}
int require(int c) {
  if (!c) abort();
  return 1;
}
void fill(void) {
  PUSH(1); //e
}
int main(void) {
  require(top == 0);
  job.abort = 1; //e
  fill(); //e
  if (top != 1) fail();
}""",
    "several lines": """
int main(void) {
  int x = 1 + //e
    2; //e
  do {
    x--; //e
  } while (x > 0 && //e
           x < 9); //e
}""",
}


@pytest.mark.parametrize("code", PROGRAMS.values(), ids=PROGRAMS)
def test_elements(code):
    parsed = program(code)
    heads = [node.head for node in Elements(parsed).nodes]
    found = {n for h in heads for n in range(parsed.line(h.start), parsed.line(h.end - 1) + 1)}
    assert found == {n for n, line in enumerate(code.split("\n"), 1) if line.endswith("//e")}


LABELLED = """
void check(int c) {
  if (!c) ERROR: return;
}
int main(void) {
  int x = 1; //e
  check(x);
  if (x > 5)
    goto ERROR;
  x++; //e
  return 0; //e
ERROR:
  return 1;
}"""


def test_an_error_label_is_specification_only_where_nothing_else_marks_a_failure():
    def lines(parsed):
        return [parsed.line(node.head.start) for node in Elements(parsed).nodes]

    everything = [3, 3, 6, 7, 8, 9, 10, 11, 13]
    assert lines(Program(Source(LABELLED.encode()))) == [6, 10, 11]
    assert lines(Program(Source(LABELLED.encode()), stdio=True)) == everything
    assert lines(program(LABELLED)) == everything


def test_a_header_function_is_specification_only_if_it_does_nothing_else():
    header = (
        HEAD + "int n; void check(int c) { __VERIFIER_assert(c); } void push() { check(n++); n--; }"
    )
    text = b'#include "h.h"\nint main(void) { push(); check(n); }'
    parsed = Program(Source(text, headers={"h.h": header.encode()}))
    assert [node.text for node in Elements(parsed).nodes] == [b"push()"]
