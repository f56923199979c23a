import pytest

from vfit.syntax.front_end import warnings_in
from vfit.syntax.tells import Signs
from vfit.tasks.source import Source

BASE = """\
int limit, calls;
void note(int low, int high) { calls = low + high; }
int sum(int n, int step) {
  int total = 0;
  limit = n * 4;
  if (n < 0) {
    return 0;
  }
  for (int i = 0; i < n; i++) total += step;
  note(n, total);
  total = total + limit;
  return total - calls;
}
"""


@pytest.fixture(scope="module")
def base():
    return Signs(Source(BASE.encode()))


@pytest.mark.parametrize(
    ("old", "new", "tell"),
    [
        ("int total = 0;", "int total;", "clang:uninitialized"),
        ("if (n < 0) {\n    return 0;\n  }", "return 0;", "clang:unreachable-code"),
        ("total += step", "total += n", "clang:unused-parameter"),
        ("return total - calls", "return n - calls", "clang:deadcode.DeadStores"),
        ("note(n, total);", "", "unused-name"),
        ("limit = n * 4;", "", "unused-name"),
        ("note(n, total)", "note(n, n)", "repeated-operand"),
        ("total = 0", "total = -1", "unusual-constant"),
        ("n * 4", "n * 1", "unusual-constant"),
    ],
)
def test_a_tell(base, old, new, tell):
    assert tell in Signs(Source(BASE.replace(old, new).encode())).beyond(base)


@pytest.mark.parametrize(
    ("old", "new"),
    [("i < n", "i <= n"), ("n < 0", "n < 4"), ("note(n, total)", "note(step, total)")],
)
def test_no_tell(base, old, new):
    assert Signs(Source(BASE.replace(old, new).encode())).beyond(base) == ()


def test_a_warning_has_its_physical_line_and_those_of_headers_are_left_out():
    text = b'#include "../own.h"\n#line 90 "other.c"\nint f(int unused) { return 0; }\n'
    source = Source(text, headers={"../own.h": b"int g(int idle) { return 0; }\n"})
    assert [(e.line, e.name, e.subject) for e in warnings_in(source)] == [
        (3, "unused-parameter", b"unused")
    ]
