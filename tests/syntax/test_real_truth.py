"""The ground truth of real fixes, in definitions as well as in statements."""

from contextlib import suppress
from functools import cache
from random import Random

import pytest

from vfit.syntax.compilation import Compilation
from vfit.syntax.program import Program
from vfit.syntax.real_truth import fault_from_fix
from vfit.syntax.repair import Rejected
from vfit.syntax.tokens import ProgramText
from vfit.syntax.truth import Elements
from vfit.tasks.source import DataModel, Source

BUGGY = """#include <stddef.h>
#define SIZE 9
#define TWICE(x) \\
  2 * x
typedef int number;
struct point {
  int x, y;
};
int table[SIZE], count;
static struct { char tag; } last;
int twice(int);
#if 0
#define OFF 1
int off;
#endif
int twice(int x) {
  typedef short half;
  int unset;
  half small[4];
  return TWICE(x);
}
int main(void) {
  return twice(count);
}
"""
ELEMENTS = [
    *((2, 2), (3, 4)),  # macros
    *((5, 5), (6, 8), (17, 17)),  # types
    *((9, 9), (10, 10)),  # globals
    *((11, 11), (16, 16), (22, 22)),  # signatures
    *((18, 18), (19, 19), (20, 20), (23, 23)),  # statements
]


@cache
def elements_of(code):
    return Elements(Program(Source(code.encode(), DataModel.LP64), stdio=True))


def truth(*changes, buggy=BUGGY):
    fixed = buggy
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in fixed
        fixed = fixed.replace(old, new)
    return fault_from_fix(elements_of(buggy), ProgramText(Source(fixed.encode()), None)).truth


@pytest.mark.parametrize(
    ("changes", "lines"),
    [
        (("SIZE 9", "SIZE 10"), [2]),
        (("2 * x", "2 * (x)"), [3, 4]),
        (("table[SIZE]", "table[SIZE + 1]"), [9]),
        (("int table", "long int table"), [9]),
        (("char tag", "int tag"), [10]),
        (("typedef int", "typedef long"), [5]),
        (("  int x, y;\n", "  int x, y;\n  int z;\n"), [6, 7, 8]),
        (("typedef short", "typedef long"), [17]),
        (("int twice(int", "long twice(int"), [11, 16]),
        (("SIZE 9", "SIZE 8", "count;", "count = 1;"), [2, 9]),
        (("int unset", "long int unset"), [18]),
        (
            ("x);\n}\n", "x);\n}\nint more(int x) {\n  return TWICE(x);\n}\n", "(count)", "(1)"),
            [23],
        ),
        (("  int unset;\n", "/*\n  int unset;\n*/\n"), [18]),
        (("SIZE 9", "SIZE  9 /* at most */", "(count)", "(1)"), [23]),
        (
            ("unset;\n  half small[4];\n", "other;\n  half\n small[4]; ", "E(x);", "E(1);"),
            [18, 20],
        ),
        (("small[4]", "small[5]"), [19]),
        (("int main", "int extra;\nint main", "twice(count)", "twice(extra)"), [23]),
        (("def.h>", "def.h>\n#include <math.h>\n#define ONE 1", "(count)", "(ONE)"), [23]),
    ],
)
def test_what_a_fix_changes_is_faulty_among_the_same_elements(changes, lines):
    found = truth(*changes)
    assert (list(found.lines), found.omission) == (lines, False)
    assert [(one.first_line, one.last_line) for one in found.elements] == sorted(ELEMENTS)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        (("int main", "#pragma pack(1)\nint main"), "a directive other than"),
        (("int off;", "long off;"), "in inactive code"),
        (("int main", "int extra;\nint main"), "only adds definitions"),
        (("typedef int number;", "#define char short\ntypedef int number;"), "already uses"),
    ],
)
def test_fixes_without_a_place(changes, reason):
    with pytest.raises(Rejected, match=reason):
        truth(*changes)


CONDITIONAL = """#if 1
#define BOTH 1
#define TOP 5
#else
#define BOTH 1
#define TOP 6
#endif
int f(int x) {
  x++;
#ifdef FAST
  x *= 2;
#endif
  x--;
  return x + TOP;
}
"""


@pytest.mark.parametrize(
    ("changes", "lines", "is_omission"),
    [
        (("#if 1", "#if 0"), [3], False),
        (("#ifdef", "#ifndef"), [9, 13], True),
        (("#ifdef FAST\n  x *= 2;\n#endif", "  x *= 2;"), [9, 13], True),
        (("  x--;", "#ifdef SLOW\n  x--;\n#endif"), [9, 13, 14], True),
    ],
)
def test_a_changed_conditional_directive_is_a_fault(changes, lines, is_omission):
    found = truth(*changes, buggy=CONDITIONAL)
    assert (list(found.lines), found.omission) == (lines, is_omission)


SWITCH = """#define TIER(n, value) case n: return value
int kind(int c) {
  int r = 0;
  switch (c) {
  case 1:
    r = 10;
    break;
  case 3:
  case 4:
    r = 30;
    break;
  TIER(5, 50);
  }
  return r;
}
"""


@pytest.mark.parametrize(
    ("old", "new", "lines", "omission"),
    [
        ("  case 3:", "  case 2:\n    r = 20;\n    break;\n  case 3:", [4, 7, 10], True),
        ("  case 4:", "  case 2:\n  case 4:", [4, 10], True),
        ("  case 4:", "  case 2: case 4:", [4, 10], True),
        ("  }\n", "  default:\n    r = -1;\n  }\n", [4, 12, 14], True),
        ("  }\n", "  TIER(6, 60);\n  }\n", [4, 12, 14], True),
        ("r = 10;\n", "r = 10;\n    switch (r) { case 7: r++; }\n", [6, 7], True),
        ("case 3:", "case 2:", [8], False),
        ("case 3:", "case -3:", [8], False),
        ("  case 3:\n", "", [8], False),
        ("  case 1:\n    r = 10;\n    break;\n", "", [5, 6, 7], False),
    ],
)
def test_a_wrong_label_is_faulty_and_a_missing_one_has_its_switch(old, new, lines, omission):
    found = truth(old, new, buggy=SWITCH)
    assert (list(found.lines), found.omission, found.function) == (lines, omission, "kind")
    assert [one.first_line for one in found.elements] == [*range(1, 13), 14]


@pytest.mark.parametrize("buggy", [BUGGY, SWITCH], ids=["definitions", "labels"])
def test_the_elements_do_not_depend_on_the_fix(buggy):
    """Random fixes drop, repeat or alter up to three lines."""
    random, lines, found = Random(3), buggy.splitlines(keepends=True), []
    for _ in range(150):
        fixed = list(lines)
        for at in random.sample(range(len(lines)), random.randint(1, 3)):
            fixed[at] = random.choice(["", 2 * lines[at], lines[at].replace(" ", " other ", 1)])
        with suppress(Rejected):
            text = ProgramText(Source("".join(fixed).encode()), None)
            found.append(fault_from_fix(elements_of(buggy), text).truth)
    assert len({truth.lines for truth in found}) > 30
    assert len({truth.elements for truth in found}) == 1
    assert all(truth.faulty for truth in found)


def test_a_moved_definition_is_faulty_only_if_the_fix_does_nothing_else():
    moved = "int table[SIZE], count;\n", "", "int main", "int table[SIZE], count;\nint main"
    assert truth(*moved).lines == (9,)
    assert truth(*moved, "twice(count)", "twice(1)").lines == (23,)


def test_a_new_method_is_faulty_where_it_is_used(tmp_path):
    buggy = b"struct A {\n  int f();\n};\nint A::f() {\n  return 1;\n}\n"
    path = str(tmp_path / "a.cpp")
    compilation = Compilation(path, path, (), True, {path: buggy})
    elements = Elements(Program(Source(buggy, DataModel.LP64), compilation))
    added = buggy.replace(b"};", b"  int g() { return 2; }\n};")
    for fixed, lines in (added, (1, 2, 3)), (added.replace(b"return 1", b"return g()"), (5,)):
        assert fault_from_fix(elements, ProgramText(Source(fixed), None)).truth.lines == lines
