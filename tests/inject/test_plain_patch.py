import pytest

from tests.support import HEAD, PROGRAMS, program
from vfit.errors import InputError
from vfit.inject.candidates import inject
from vfit.inject.plain_patch import read_plain_patch


def mutants(path, code):
    parsed = program(code)
    found = inject(parsed, [read_plain_patch(path)]).candidates
    return [each.edit.apply(parsed.text).decode().removeprefix(HEAD) for each in found]


def test_adjacent_and_nested_matches_give_one_mutant_each():
    code = """
void f(int x) {
  if (x > 1) {
    x = 1;
  }
  if (x > 2) {
    if (x > 3) {
      x = 3;
    }
  }
  if (x > 4) {
    reach_error();
  }
}"""
    assert mutants(PROGRAMS / "MIA.cocci", code) == [
        code.replace("if (x > 1) {\n    x = 1;\n  }", "x = 1;"),
        code.replace(
            "if (x > 2) {\n    if (x > 3) {\n      x = 3;\n    }", "if (x > 3) {\n    x = 3;"
        ),
        code.replace("if (x > 3) {\n      x = 3;\n    }", "x = 3;"),
    ]


def test_a_replacement_in_nested_expressions(tmp_path):
    (tmp_path / "minus.cocci").write_bytes(
        b"@swap@\r\nexpression A, B;\r\n@@\r\n A\r\n- +\r\n+ -\r\n B\r\n"
    )
    found = mutants(tmp_path / "minus.cocci", "int f(int x) { return x + 1 + 2; }")
    assert found == ["int f(int x) { return x - 1 + 2; }", "int f(int x) { return x + 1 - 2; }"]


def test_each_alternative_of_a_disjunction_matches(tmp_path):
    (tmp_path / "p.cocci").write_text("@@\nidentifier v;\n@@\n(\n- v++;\n|\n- v--;\n)\n")
    found = mutants(tmp_path / "p.cocci", "void f(int x) { x++; x--; }")
    assert found == ["void f(int x) { x--; }", "void f(int x) { x++; }"]


STEPPING = """virtual again
@initialize:ocaml@
@@
let seen = ref []

@listed depends on !again@
position p;
@@
f@p(...);

@script:ocaml@
p << listed.p;
@@
seen := p :: !seen

@ones depends on again@
position p;
@@
f@p(1);

@removal depends on again@
position ones.p;
@@
- f@p(...);
"""


def test_other_rules_may_find_the_places_and_scripts_are_left_out(tmp_path):
    (path := tmp_path / "p.cocci").write_text(STEPPING)
    assert mutants(path, "void f(int x) { f(1); f(2); x++; f(1); }") == [
        "void f(int x) { f(2); x++; f(1); }",
        "void f(int x) { f(1); f(2); x++; }",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("@@\n@@\n- a();\n@@\n@@\n- b();\n", "exactly one rule"),
        ("@@\n@@\n a();\n", "changes nothing"),
        ("@@\n@@\n- a(;\n", "Coccinelle failed"),
    ],
)
def test_an_unusable_patch_is_refused(tmp_path, text, message):
    (tmp_path / "p.cocci").write_text(text)
    with pytest.raises(InputError, match=message):
        read_plain_patch(tmp_path / "p.cocci")
