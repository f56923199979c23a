"""The ground truth of real fixes, in definitions as well as in statements."""

import pytest

from vfit.syntax.program import Program
from vfit.syntax.real_truth import fault_from_fix
from vfit.syntax.repair import Rejected
from vfit.syntax.truth import Elements
from vfit.tasks.source import DataModel, Source

BUGGY = """#include <stdio.h>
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
STATEMENTS = [18, 19, 20, 23]
MACROS, TYPES, GLOBALS, SIGNATURES = [2, 3], [5, 6, 17], [9, 10], [11, 16, 22]


def truth(*changes):
    fixed = BUGGY
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in fixed
        fixed = fixed.replace(old, new)
    buggy, fixed = (Program(Source(e.encode(), DataModel.LP64), stdio=True) for e in (BUGGY, fixed))
    return fault_from_fix(Elements(buggy), fixed).truth


@pytest.mark.parametrize(
    ("changes", "lines", "definitions"),
    [
        (("SIZE 9", "SIZE 10"), [2], MACROS),
        (("2 * x", "2 * (x)"), [3, 4], MACROS),
        (("table[SIZE]", "table[SIZE + 1]"), [9], GLOBALS),
        (("int table", "long int table"), [9], GLOBALS),
        (("char tag", "int tag"), [10], GLOBALS),
        (("typedef int", "typedef long"), [5], TYPES),
        (("  int x, y;\n", "  int x, y;\n  int z;\n"), [6, 7, 8], TYPES),
        (("typedef short", "typedef long"), [17], TYPES),
        (("int twice(int", "long twice(int"), [11, 16], SIGNATURES),
        (("SIZE 9", "SIZE 8", "count;", "count = 1;"), [2, 9], MACROS + GLOBALS),
        (("int unset", "long int unset"), [18], []),
        (
            ("x);\n}\n", "x);\n}\nint more(int x) {\n  return TWICE(x);\n}\n", "(count)", "(1)"),
            [23],
            [],
        ),
        (("  int unset;\n", "/*\n  int unset;\n*/\n"), [18], []),
        (("SIZE 9", "SIZE  9 /* at most */", "(count)", "(1)"), [23], []),
        (
            ("unset;\n  half small[4];\n", "other;\n  half\n small[4]; ", "E(x);", "E(1);"),
            [18, 20],
            [],
        ),
        (("small[4]", "small[5]"), [19], []),
        (("int main", "int extra;\nint main", "twice(count)", "twice(extra)"), [23], []),
        (("io.h>", "io.h>\n#include <math.h>\n#define ONE 1", "(count)", "(ONE)"), [23], []),
    ],
)
def test_a_changed_definition_is_an_element_with_those_of_its_sort(changes, lines, definitions):
    found = truth(*changes)
    assert (list(found.lines), found.omission) == (lines, False)
    assert [each.first_line for each in found.elements] == sorted(STATEMENTS + definitions)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        (("#if 0", "#if 1"), "a directive other than"),
        (("int off;", "long off;"), "in inactive code"),
        (("int main", "int extra;\nint main"), "only adds definitions"),
        (("typedef int number;", "#define char short\ntypedef int number;"), "already uses"),
    ],
)
def test_fixes_without_a_place(changes, reason):
    with pytest.raises(Rejected, match=reason):
        truth(*changes)
