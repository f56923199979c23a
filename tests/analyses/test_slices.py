"""The slices here were worked out on paper. The comments mark their lines."""

import re

import pytest

from tests.analyses.support import ranked
from tests.support import program
from vfit.syntax.control_flow import controllers

POINTERS = """\
struct pair { int a, b; };
int noise, table[4];
int twice(int v) {
  noise++;
  return 2 * v; // in
}
void put(int *place, int v) {
  *place = v; // in
}
int main(void) {
  int x = __VERIFIER_nondet_int();
  struct pair p;
  struct pair q;
  int unused = x + 1;
  p.a = 7;
  p.a = twice(x); // in
  p.b = 3; // in
  q = p; // in
  table[0] = unused;
  if (x > 0) // in
    put(&table[1], q.a); // in
  if (x > 100)
    table[1] = 0;
  __VERIFIER_assert(table[1] != 6);
}
"""
LOOP = """\
int main(void) {
  int n = __VERIFIER_nondet_int();
  int sum = 0;
  int last = 0;
  int count = 0;
  for (int i = 0; i < n; i++) { // in
    if (i == 1) // in
      continue;
    last = i; // in
    count++;
  }
  sum = last; // in
  __VERIFIER_assert(sum != 2);
}
"""
RECURSION = """\
int calls;
int fact(int n) {
  if (n < 1) // in
    return 2; // in
  calls++;
  int rest = fact(n - 1); // in
  return n * rest; // in
}
int main(void) {
  int n = __VERIFIER_nondet_int();
  int f = fact(n); // in
  __VERIFIER_assert(f == 6);
}
"""
OUTPUT = """\
#include <stdio.h>
#include <string.h>
int main(void) {
  int a, b;
  char word[9], copy[9];
  scanf("%d", &a);
  scanf("%d", &b); // in
  scanf("%s", word); // in
  strcpy(copy, word); // in
  int size = strlen(copy); // in
  printf("%d\\n", a);
  printf("%d\\n", b + size); // in
  printf("%d\\n", a - 1);
}
"""


def marked(code):
    return {n for n, line in enumerate(code.splitlines(), 1) if re.search("// in$", line)}


@pytest.mark.parametrize(
    ("code", "test"),
    [
        (POINTERS, ((3,), True)),
        (LOOP, ((3,), True)),
        (RECURSION, ((3,), True)),
        (OUTPUT, ("1 2 abc", "1\n6\n7\n", True)),
    ],
)
def test_a_slice(code, test, machine):
    assert ranked("slice", code, [test], machine) == dict.fromkeys(marked(code), 1)


def test_a_line_scores_the_share_of_failing_tests(machine):
    code = """int main(void) {
      int x = __VERIFIER_nondet_int();
      int y = 1;
      if (x)
        y = 2;
      __VERIFIER_assert(y == 0);
    }"""
    tests = [((0,), True), ((1,), True), ((2,), True), ((3,), True)]
    assert ranked("slice", code, tests, machine) == {3: 0.25, 4: 0.75, 5: 0.75}


def test_control_dependences_of_jumps_and_cases():
    parsed = program("""int main(int x) {
      while (x) {
        if (x == 1)
          break;
        switch (x) {
          case 2: x++;
          default: x--;
        }
      }
      if (x) goto end;
      x = 5;
      end: return x;
    }""")
    found = controllers(parsed.functions[-1])
    by_text = {
        node.text[:9]: {parsed.line(branch.span.start) for branch in own}
        for node, own in found.items()
    }
    assert by_text[b"while (x)"] == by_text[b"switch (x"] == by_text[b"x--"] == {3}
    assert (by_text[b"if (x == "], by_text[b"x++"], by_text[b"x = 5"]) == ({2}, {5}, {10})
    assert b"return x" not in by_text
