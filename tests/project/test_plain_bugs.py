"""Bugs in C++ read like code that someone wrote."""

import pytest

from tests.project.support import write_project
from vfit.runners.project.build import open_build
from vfit.sources.projects.bugs import by_probe_operators
from vfit.tasks.project import read_project

CODE = """int *find(int);
bool is_odd(int);
int f(int a, int b, int c) {
  a = a - b * c;
  find(a);
  if (!is_odd(a) && b < 4)
    b = -c;
  c = 2*(a+b);
  return c;
}
bool g(int a) { return is_odd(a); }
int *h(int a) { return find(a); }
"""


@pytest.fixture(scope="module")
def lines(tmp_path_factory, machine):
    """The texts that the bugs make of each line, by its number."""
    described = {"sources": "f.cpp", "build": "$CXX -c f.cpp", "tests": {"commands": "true"}}
    folder = write_project(tmp_path_factory.mktemp("cpp"), {"f.cpp": CODE}, **described)
    found = {}
    with open_build(read_project(folder / "vfit.yml"), machine.sandbox) as build:
        bodies = build.bodies.own("f.cpp")
        for line, bug in by_probe_operators(bodies, bodies[0].whole, 0):
            found.setdefault(line, set()).add(bug.text.decode().splitlines()[line - 1].strip())
    return found


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            4,
            [
                "a = a + b * c;",
                "a = a / (b * c);",
                "a = a - (b + c);",
                "a = a - b % c;",
                "find(a);",
            ],
        ),
        (5, ["if (!is_odd(a) && b < 4)"]),
        (6, ["if (is_odd(a) && b < 4)", "if (!is_odd(a) || b < 4)", "if (!is_odd(a) && b >= 4)"]),
        (6, ["if (!is_odd(a) && b < 5)", "if (!(!is_odd(a) && b < 4))"]),
        (7, ["b = c;"]),
        (8, ["c = 3*(a+b);", "c = 2*(a-b);", "c = 2+(a+b);"]),
        (11, ["bool g(int a) { return false; }", "bool g(int a) { return true; }"]),
        (12, ["int *h(int a) { return nullptr; }"]),
    ],
)
def test_forms(lines, line, expected):
    assert set(expected) <= lines[line]


def test_no_bug_has_a_tell(lines):
    for text in set().union(*lines.values()):
        assert not any(tell in text for tell in ("void", "typeof", "((", "if (1)", "&& 0", "(c)"))
