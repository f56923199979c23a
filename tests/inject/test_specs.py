import pytest

from tests.inject.support import mutated
from tests.support import PROGRAMS, ROOT, candidates, mutants, program
from vfit.errors import InputError
from vfit.inject.candidates import inject
from vfit.inject.choice import check_spec
from vfit.inject.spec import choose_fault_types, fault_types, read_spec
from vfit.syntax.program import Program
from vfit.tasks.source import Source

TYPES = fault_types()
OWN = (PROGRAMS / "WROP.yml").read_text()


def test_the_twelve_types_are_the_default():
    def chosen(*names):
        return " ".join(each.name for each in choose_fault_types(TYPES, names))

    assert chosen() == "MFC MIA MIEB MIFS MLC MLPA MVAE MVAV MVIV WAEP WPFV WVAV"
    assert chosen("all") == chosen() + " MBC MCS MLPL WCON WEXP WOPR WPOS WREL WRET WSTR WTYP WVAR"


def test_further_types_leave_the_twelve_their_numbers_and_mutants():
    parsed = Program(Source((ROOT / "bases/arrays/min_heap.c").read_bytes()))
    twelve, everything = candidates(parsed), candidates(parsed, "all")
    assert len(everything) > 2 * len(twelve)
    assert [(e.name, e.edit, e.duplicate_of) for e in everything[: len(twelve)]] == [
        (e.name, e.edit, e.duplicate_of) for e in twelve
    ]


def test_a_spec_of_ones_own_may_have_the_name_of_a_further_type(tmp_path):
    (path := tmp_path / "own.yml").write_text(OWN.replace("WROP", "WREL"))
    assert choose_fault_types(fault_types([path]), ())[-1] == read_spec(path)


@pytest.mark.parametrize("name", TYPES)
def test_the_examples_of_a_spec(name):
    examples = TYPES[name].examples
    expected = [[after.rstrip() for after in example.after] for example in examples]
    assert mutated([example.before for example in examples], name) == expected


def test_a_spec_of_ones_own():
    check_spec(read_spec(PROGRAMS / "WROP.yml"), PROGRAMS / "WROP.yml")
    parsed = program("int main(void) { int i = 0; while (i < 3) i++; __VERIFIER_assert(i < 4); }")
    (only,) = inject(parsed, [read_spec(PROGRAMS / "WROP.yml")]).candidates
    assert only.edit.apply(parsed.text) == parsed.text.replace(b"i < 3", b"i <= 3")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("do: replace", "do: explode", "explode"),
        ("at: whole", "at: nowhere", "no position @nowhere"),
        ("in-condition", "in-love", "no condition 'in-love'"),
        ("A@left", "A@left ((", "Coccinelle failed"),
        ("x <= y", "x >= y", "example 1 gives"),
        ("type: WROP", "type: ../up", "does not match"),
    ],
)
def test_a_faulty_spec_is_refused(tmp_path, old, new, message):
    path = tmp_path / "spec.yml"
    path.write_text(OWN.replace(old, new))
    with pytest.raises(InputError, match=message):
        check_spec(read_spec(path), path)


def test_a_macro_constant_gives_way_to_its_neighbours():
    code = "\n#define LOW 1\n#define HIGH 2\n\n#define SIZE 9\nint g; void f(void) { g = HIGH; }"
    assert mutants(code, "WVAV") == [code.replace("= HIGH", "= LOW")]


def test_a_shadowed_variable_is_not_passed():
    code = "int g, h; void use(int); void f(void) { char g = 0; use(h); }"
    assert mutants(code, "WPFV") == []


def test_a_variable_does_not_leave_its_braces_to_stand_in_for_another():
    code = "int t, g; void f(void) { if (g) { int t = 1; g = t; } g = t; }"
    assert mutants(code, "MIA") == []


def spec_at(folder, match, replacement, before, after, where="{}"):
    (path := folder / "spec.yml").write_text(
        "format_version: 1\ntype: WOWN\ntitle: Own\n"
        f"rules: [{{declare: [expression A, expression B, expression C], match: '{match}',\n"
        f"  where: {where}, edits: [{{do: replace, at: whole, with: '{replacement}'}}]}}]\n"
        f"examples: [{{before: '{before}', after: ['{after}']}}]\n"
    )
    return read_spec(path), path


@pytest.mark.parametrize(
    ("match", "replacement", "before", "after"),
    [
        ("~@whole A@a", "$a", "g = 1 + ~x;", "g = 1 + x;"),
        ("-@whole A@a", "$a", "g = -(x - y);", "g = (x - y);"),
        ("A@a --@whole", "$a++", "a[x--] = 1;", "a[x++] = 1;"),
        ("A ?@whole B@b : C", "$b", "g = x ? y : 2;", "g = y;"),
    ],
)
def test_a_position_names_a_unary_or_conditional_operation(
    tmp_path, match, replacement, before, after
):
    spec, _ = spec_at(tmp_path, match, replacement, before, after)
    parsed = program(f"int g, a[4];\nvoid f(int x, int y) {{ {before} }}")
    [only] = inject(parsed, [spec]).candidates
    assert only.edit.apply(parsed.text) == parsed.text.replace(before.encode(), after.encode())


@pytest.mark.parametrize(
    ("match", "where", "reason"),
    [
        ("A@a *@whole B", "{}", "its pattern matches nothing"),
        ("A@a +@whole B", "{whole: [in-loop]}", "@whole is not in-loop"),
    ],
)
def test_an_example_without_a_mutant_says_why(tmp_path, match, where, reason):
    with pytest.raises(InputError, match=reason):
        check_spec(*spec_at(tmp_path, match, "$a", "g = x + y;", "g = x;", where))
