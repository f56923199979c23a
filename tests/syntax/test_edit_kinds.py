import pytest

from vfit.syntax.hunks import fix_between


def fix(faulty, fixed):
    texts = [f"void f(void) {{\n  a = 1;\n  {e}\n  b = 2;\n}}\n".encode() for e in (faulty, fixed)]
    return fix_between([texts])


@pytest.mark.parametrize(
    ("faulty", "fixed", "kind"),
    [
        ("", "g(x);", "missing statement"),
        ("", "if (x) { return; }", "missing statement"),
        ("g(x);", "", "extra statement"),
        ("x++;", "if (x < 3) {\n x++;\n }", "missing guard"),
        ("if (x) g();", "if (x && y > 0) g();", "missing clause"),
        ("if ((x || z) && y) g();", "if (x || z) g();", "extra condition"),
        ("int x;", "int x = 0;", "missing initializer"),
        ("x++;\n y = x;", "y = x;\n x++;", "misplaced statement"),
        ("if (x) {\n g();\n }\n h();", "if (x) {\n g();\n h();\n }", "misplaced statement"),
        ("if (x < y || z < y) g();", "if (x <= y || z <= y) g();", "wrong relation"),
        ("x += y;", "x -= y;", "wrong operator"),
        ("x = t[i];", "x = t[i - 1];", "wrong offset"),
        ("x = -1;", "x = 0;", "wrong constant"),
        ("x = RED;", "x = BLUE;", "wrong constant"),
        ("x = p->low;", "x = p->high;", "wrong variable"),
        ("int x;", "long long x;", "wrong type"),
        ('printf("%d", x);', 'printf("%lld", x);', "wrong type"),
        ('puts("N0");', 'puts("NO");', "wrong string"),
        ("x = y;", "x = max(y, z);", "other expression"),
        ("x = y + z * 2;", "x = (y + z) * 2;", "other expression"),
        ("x = 3;\n c = 0;\n y = u;", "x = 4;\n c = 0;\n y = v;", "several kinds"),
    ],
)
def test_the_kind_of_a_fix(faulty, fixed, kind):
    assert fix(faulty, fixed).kind == kind


def test_the_size_leaves_out_layout_and_comments():
    found = fix("x=3;\n c = 0;\n y = u;", "x = 4; /* more */\n c = 0;\n y = u + v;")
    assert (found.tokens, found.places) == (3, 2)
