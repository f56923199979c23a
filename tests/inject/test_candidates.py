import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import ABS, BASES, HEAD, PROGRAMS, candidates, mutants, program
from vfit.inject.candidates import inject
from vfit.inject.spec import fault_types
from vfit.syntax.change import classify
from vfit.syntax.program import Program
from vfit.tasks.base import read_source
from vfit.tasks.edit import Edit
from vfit.tasks.source import DataModel, Source

FILES = [path.with_suffix(".c") for path in BASES] + [PROGRAMS / "hazards.c"]
TELLS = [
    rb"\n\s*;",
    rb";\s*;",
    rb"\{\s*\}",
    rb"\n\n\n",
    rb"\{\n\n",
    rb"\n\n *\}",
    rb" \n",
    rb"\(\(\w+\)\)",
]
SPECIFICATION = re.compile(
    rb"(?:__VERIFIER_assert|assume_abort_if_not|CHECK)\(.*|__VERIFIER_nondet|reach_error"
)


def has_even_indentation(text):
    """Whether each line is as deep as its braces. Holds for programs that brace every body."""
    depth = 0
    for line in text.splitlines():
        if line and len(line) - len(line.lstrip()) != 2 * (depth - line.lstrip().startswith(b"}")):
            return False
        depth += line.count(b"{") - line.count(b"}")
    return True


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_no_mutant_has_a_tell_or_another_specification(path):
    parsed = Program(read_source(path, DataModel.ILP32))
    found = candidates(parsed)
    assert len(found) > 30
    for candidate in found:
        mutant = candidate.edit.apply(parsed.text)
        for tell in TELLS:
            assert len(re.findall(tell, mutant)) <= len(re.findall(tell, parsed.text)), candidate
        assert SPECIFICATION.findall(mutant) == SPECIFICATION.findall(parsed.text)
        assert has_even_indentation(mutant) or not has_even_indentation(parsed.text)
        assert classify(parsed, Edit.between(parsed.text, mutant)) == candidate.change


blocks = st.recursive(
    st.lists(
        st.sampled_from(["x = 1;", "y += x;", "f(x, y - 1);", "__VERIFIER_assert(x);"]),
        min_size=1,
        max_size=3,
    ),
    lambda inner: st.tuples(
        inner, st.sampled_from(["if (x && y) {", "while (y) {"]), inner, st.none() | inner
    ).map(
        lambda p: [
            *p[0],
            p[1],
            *("  " + line for line in p[2]),
            *(["} else {", *("  " + line for line in p[3])] if p[3] and "if" in p[1] else []),
            "}",
        ]
    ),
    max_leaves=4,
)


@settings(max_examples=20)
@given(blocks)
def test_mutants_of_any_tidy_program_are_tidy_distinct_and_compile(lines):
    code = "\n".join(["", "void f(int x, int y) {", *("  " + line for line in lines), "}", ""])
    found = mutants(code)
    assert len({code, *found}) == len(found) + 1
    for mutant in found:
        assert has_even_indentation(mutant.encode()) and not re.search(r"\{\s*\}", mutant)
        assert mutant.count("__VERIFIER_assert(x);") == code.count("__VERIFIER_assert(x);")
        program(mutant)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: b"\xef\xbb\xbf" + text,
        lambda text: text.replace(b"  return result;", b"  /* gr\xfc\xdfe */ return result;"),
        lambda text: text.rstrip(),
        lambda text: text.replace(b"\nint main", b'\n# 90 "x.c"\nint main'),
        lambda text: text.replace(b"  ", b"\t"),
    ],
    ids=["crlf", "bom", "latin-1", "no final newline", "line marker", "tabs"],
)
def test_the_way_a_file_is_saved_carries_over_to_the_same_mutants(save):
    saved = Program(Source(save((HEAD + ABS).encode())))
    expected = [save((HEAD + mutant).encode()) for mutant in mutants(ABS)]
    assert len(expected) == 4
    assert [candidate.edit.apply(saved.text) for candidate in candidates(saved)] == expected


def test_equal_mutants_are_marked_and_keep_their_numbers():
    found = candidates(program("void f(int x) { x += x; x += x; f(x); }"), "MVAE")
    assert [(each.name, each.duplicate_of) for each in found] == [
        ("MVAE_1", None),
        ("MVAE_2", "MVAE_1"),
    ]


def test_inactive_code_and_directives_are_left_alone():
    code = """void f(int x) {
#if 0
  x = 1;
#endif
  if (x) {
#ifdef A
    x++;
#endif
    x--;
  }
  x++;
}"""
    assert mutants(code, "WVAV", "MVAV", "MIFS", "MIA") == []


MACROS = b"""
#define OPEN {
#define TIMES(i, n) for (int i = 0; i < n; i++) {
#define GRID(i, j) for (int i = 0; i < 2; i++) for (int j = 0; j < 2; j++)
#define END }
#define REPEAT do {
#define UNTIL(c) } while (!(c))
#define AS(type) (type)
#define AND &&
#define RAISE(v) v = v + 1
#define TEXT "\xe9\\n"
#define API(type) __attribute__((noinline)) type
"""
HARD_TO_PARSE = {
    "a brace": "if (g) OPEN g = 7; }",
    "a loop with its brace": "TIMES(i, 3)\n g++; g = 7;\n END",
    "two loops": "g = AS(short) g; GRID(i, j) { g = 7; }",
    "a do loop": "REPEAT g = 7; UNTIL(g);",
    "an operator": "if (g AND g > 1) g = 7; RAISE(g); g += *TEXT;",
    "a branch in an expression": "g += g\n#if 0\n + (\n#elif defined END\n - 1\n#endif\n; g = 7;",
    "a branch with a brace": "\n#ifdef END\nif (g) {\n#else\nif (!g) {\n#endif\ng = 7; }",
    "an else that is active": "\n#ifdef NONE\ng = 3;\n#else\ng = 7;\n#endif\n",
    "a wide type": "unsigned __int128 wide = (unsigned __int128)g; g = 7;",
    "a macro that changes": "\n#undef AND\n#define AND ||\nif (g AND g) g = 7;",
}


@pytest.mark.parametrize("body", HARD_TO_PARSE.values(), ids=HARD_TO_PARSE)
def test_coccinelle_reads_what_clang_does(body):
    code = b'#include "m.h"\r\nint g;\r\nAPI(void) odd(void) { %s }\r\n' % body.encode()
    parsed = Program(Source(b"\xef\xbb\xbf" + code, DataModel.LP64, {"m.h": MACROS}))
    injection = inject(parsed, [fault_types()["WVAV"]])
    assert injection.unparsed == []
    assert {each.edit.apply(parsed.text) for each in injection.candidates} == {
        parsed.text.replace(b"g = 7", b"g = %d" % other) for other in (-7, 0, 6, 8, 14)
    }


def test_a_macro_that_coccinelle_would_take_for_a_statement_loses_no_fault():
    code = b'#include "m.h"\nint f(int x) {\n  LOCAL(x)\n  copy = x;\n  return copy;\n}\n'
    parsed = Program(
        Source(code, headers={"m.h": b"#define LOCAL(like) register __typeof__(like)"})
    )
    [found] = candidates(parsed, "MVIV")
    assert found.edit.apply(code) == code.replace(b"copy = x;", b"copy;")


def test_a_statement_that_a_directive_parts_from_its_semicolon_stays():
    assert mutants("void f(int x) { x++; x = x * 2\n#if 0\n+ 1\n#endif\n; }", "MVAE") == []


def test_a_function_that_coccinelle_still_cannot_parse_is_named():
    code = "int g; void odd(void) { g = __real__ 1.0; }\nvoid plain(void) { g = 3; }"
    injection = inject(program(code), [fault_types()["WVAV"]])
    assert injection.unparsed == ["odd"]
    assert len(injection.candidates) == 5


@pytest.mark.parametrize(
    ("fault_type", "body", "unguards"),
    [
        ("MIA", "if (x) { __VERIFIER_assert(y); return; }", [True]),
        ("MIA", "if (x) { y++; while (y--) assume_abort_if_not(y); }", [True]),
        ("MIA", "if (x) { y += __VERIFIER_nondet_int(); }", [False]),
        ("MIEB", "if (x) y++; else { y--; if (y) reach_error(); }", [True]),
        ("MLC", "if (x && y) { y++; __VERIFIER_assert(y); }", [True, True]),
        ("MLC", "if (x || y) { y++; __VERIFIER_assert(y); }", [False, False]),
        ("MLC", "while (x && y) { y--; __VERIFIER_assert(y); }", [True, True]),
        ("MLC", "if (x || y) return; __VERIFIER_assert(!y);", [True, True]),
        ("MLC", "if (x && y) return; __VERIFIER_assert(!y);", [False, False]),
        ("MIFS", "if (x) return; __VERIFIER_assert(y);", [True]),
        ("MIFS", "__VERIFIER_assert(y); if (x) return;", [False]),
        ("MIFS", "while (y--) { if (x) continue; x--; __VERIFIER_assert(y); }", [True]),
        ("MIFS", "while (y--) { if (x) break; x--; } __VERIFIER_assert(y);", [False]),
        ("MIFS", "if (x) goto out; y++; out: x--; __VERIFIER_assert(y);", [False]),
        ("MLC", "if (!(x || y)) { y++; __VERIFIER_assert(y); }", [True, True]),
    ],
)
def test_an_edit_that_unguards_a_check_is_marked(fault_type, body, unguards):
    found = candidates(program(f"void f(int x, int y) {{ {body} x++; }}"), fault_type)
    assert [each.unguards_a_check for each in found] == unguards


@pytest.mark.parametrize(
    ("fault_type", "before", "after"),
    [
        ("MIA", "while (x)\n  if (x > 2) {\n    x--;\n  }", "while (x) {\n  x--;\n}"),
        ("MIA", "if (x) { x--;\n         x++; }", "x--;\nx++;"),
        ("MVAV", "if (x) { x--;\n         x = 2; }", "if (x) { x--; }"),
        ("WAEP", "f(x*-1);", "f(x/ -1);"),
    ],
)
def test_layout_in_other_styles(fault_type, before, after):
    code = "void f(int x) {{\n{}\n}}"
    assert code.format(after) in mutants(code.format(before), fault_type)
