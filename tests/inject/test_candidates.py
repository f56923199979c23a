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


def test_a_function_that_coccinelle_cannot_parse_is_named():
    code = b"""#include "open.h"
int g;
void odd(void) { if (g) OPEN g = 1; } }

void plain(void) { g = 3; }
"""
    parsed = Program(Source(code, headers={"open.h": b"#define OPEN {"}))
    injection = inject(parsed, [fault_types()["WVAV"]])
    assert injection.unparsed == ["odd"]
    assert len(injection.candidates) == 5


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
