"""Each case gives a base, what changes, and marks the mutant's faulty lines with `//f`."""

import pytest

from tests.support import candidates, program
from vfit.evaluate.ranks import score
from vfit.syntax.change import classify
from vfit.syntax.program import Program
from vfit.syntax.truth import Elements
from vfit.tasks.edit import Edit

CASES = {
    "a changed statement, on all its lines": (
        "x = 1;\ny = 2 + //f\n  x; //f\nx = 3;",
        "2 +",
        "7 +",
    ),
    "an added statement": ("y = 1;\ny = 2;", "y = 1;", "y = 1;\ny++; //f"),
    "a clause": ("x = 1;\nif (x && y) //f\n  y = 2;", " && y", ""),
    "between two statements": ("x = 1;\nx = 2; //f\ny = 9;\nx = 3; //f\nx = 4;", "y = 9;\n", ""),
    "after an if": (
        "x = 0;\nif (x) { //f\n x = 1;\n x = 2; //f\n} else {\n x = 3; //f\n}\ny = 9;\nx = 4; //f",
        "y = 9;\n",
        "",
    ),
    "after a loop": ("while (x) { //f\n  y++;\n  x--; //f\n}\ny = 9;\nx = 4; //f", "y = 9;\n", ""),
    "at the start of a block": (
        "x = 0;\nif (x) { //f\n  y = 9;\n  x = 1; //f\n}",
        "  y = 9;\n",
        "",
    ),
    "at the end of a branch": (
        "if (x) {\n  x = 1; //f\n  y = 9;\n} else {\n  x = 2;\n}\nx = 3; //f",
        "  y = 9;\n",
        "",
    ),
    "at the end of a loop": ("while (x) { //f\n  x--; //f\n  y = 9;\n}\nx = 3;", "  y = 9;\n", ""),
    "a whole case": (
        "switch (x) { //f\ncase 1:\n  y++;\n  break; //f\ncase 2:\n  y = 9;\n  break;\n"
        "default:\n  x++; //f\n  y--;\n}",
        "case 2:\n  y = 9;\n  break;\n",
        "",
    ),
    "at the start of a case": (
        "switch (x) { //f\ncase 1:\n  break;\ncase 2:\n  y = 9;\n  x++; //f\n}",
        "  y = 9;\n",
        "",
    ),
    "beside the specification": (
        "x = 1; //f\n__VERIFIER_assert(x);\ny = 9;\n__VERIFIER_assert(y);\nx = 2; //f",
        "y = 9;\n",
        "",
    ),
    "a lost guard": (
        "x = 1; //f\nif (y) {\n  x = 2; //f\n  x = 3;\n}\nx = 4;",
        "if (y) {\n  x = 2; //f\n  x = 3;\n}",
        "x = 2; //f\nx = 3;",
    ),
    "a lost else": (
        "x = 1; //f\nif (y) x = 5;\nelse x = 2; //f\nx = 4;",
        "if (y) x = 5;\nelse ",
        "",
    ),
    "a lost initializer": ("x = 1;\nint z = 0; //f\nx = z;\nx = 3;", " = 0", ""),
    "a lost initializer beside an input": (
        "x = 1;\nint w = __VERIFIER_nondet_int(), z = 0; //f\nx = z;",
        " = 0",
        "",
    ),
    "a lost initializer before an assertion": (
        "if (x) {\n  int z = y; //f\n  __VERIFIER_assert(z);\n}\nx = 3;",
        " = y",
        "",
    ),
    "past a declaration": ("x = 1; //f\nint z;\ny = 9;\nint w;\nx = 3; //f", "y = 9;\n", ""),
    "on a declaration's line": ("x = 1; //f\nint z; z = 0; //f\nx = z; //f", " z = 0;", ""),
    "the guard of an else": (
        "if (x) { //f\n  x = 1;\n} else if (y) { //f\n  x = 2; //f\n}",
        "if (y) ",
        "",
    ),
    "before a loop with a hint": (
        "x = 1; //f\ny = 9;\n#pragma unroll 4\nwhile (x) //f\n  x--;\nx = 3;",
        "y = 9;\n",
        "",
    ),
    "in a body that a macro opens": (
        "#define EACH for (;x;) { int t = x;\n#define DONE }\nEACH //f\ny = 9;\nx--; //f\nDONE",
        "y = 9;\n",
        "",
    ),
    "one of two initializers": ("x = 1;\nint z = 0, w = 2; //f\nx = z;", " = 0", ""),
}


@pytest.mark.parametrize(("body", "old", "new"), CASES.values(), ids=CASES)
def test_faulty_lines(body, old, new):
    code = f"\nvoid f(int x, int y) {{\n{body}\n}}\n"
    base, mutant = program(code), program(code.replace(old, new))
    truth = Elements(mutant).truth(classify(base, Edit.between(base.text, mutant.text)))
    marked = [n for n, line in enumerate(mutant.text.split(b"\n"), 1) if line.endswith(b"//f")]
    assert (truth.function, list(truth.lines)) == ("f", marked)


def test_an_edited_line_without_an_element_is_a_hit():
    code = "\nvoid f(int x) {\nif (x) {\nx = 1;\n} else if (x > 1) {\nx = 2;\n}\nx = 3;\n}"
    base, mutant = program(code), program(code.replace("if (x > 1) ", ""))
    truth = Elements(mutant).truth(classify(base, Edit.between(base.text, mutant.text)))
    assert [element.first_line for element in truth.elements] == [3, 4, 6, 8]
    assert [score(truth, {line: 1, 4: 0}).line.rank() for line in (5, 7)] == [1, 3]


def test_line_markers_do_not_move_lines():
    code = '\n# 70 "other.c"\nvoid f(int x) {\n#line 5\n  x = 1;\n}\n'
    base, mutant = program(code), program(code.replace("x = 1", "x = 2"))
    truth = Elements(mutant).truth(classify(base, Edit.between(base.text, mutant.text)))
    assert (truth.lines, truth.omission) == ((5,), False)


def test_a_statement_that_loses_its_first_words_is_faulty_itself():
    base = program("\nint g; void f(void) {\n  g++;\n  long long int wide;\n  g = wide = 2;\n}")
    [narrowed] = candidates(base, "WTYP")
    truth = Elements(Program(base.source.with_text(narrowed.edit.apply(base.text)))).truth(
        narrowed.change
    )
    assert (truth.lines, truth.omission) == ((4,), False)
