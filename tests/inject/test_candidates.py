import re
from random import Random

import pytest

from tests.inject.support import DECLARATIONS, functions, injected, mutated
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


def tidy_block(random, depth):
    simple = ["x = 1;", "y += x;", "f(x, y - 1);", "__VERIFIER_assert(x);"]
    lines = random.choices(simple, k=random.randint(1, 3))
    if depth and random.random() < 0.7:
        head = random.choice(["if (x && y) {", "while (y) {"])
        lines += [head, *("  " + line for line in tidy_block(random, depth - 1))]
        if "if" in head and random.random() < 0.5:
            lines += ["} else {", *("  " + line for line in tidy_block(random, depth - 1))]
        lines.append("}")
    return lines


def test_mutants_of_any_tidy_program_are_tidy_distinct_and_compile():
    bodies = ["\n".join(tidy_block(Random(seed), 2)) for seed in range(20)]
    found = mutated(bodies)
    assert sum(map(len, found)) > 200
    for body, own in zip(bodies, found, strict=True):
        assert len({body, *own}) == len(own) + 1
        for mutant in own:
            assert has_even_indentation(mutant.encode()) and not re.search(r"\{\s*\}", mutant)
            assert mutant.count("__VERIFIER_assert(x);") == body.count("__VERIFIER_assert(x);")
    program(DECLARATIONS + "".join(functions(mutant for own in found for mutant in own)))


@pytest.fixture(scope="module")
def mutants_of_abs():
    return mutants(ABS)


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
def test_the_way_a_file_is_saved_carries_over_to_the_same_mutants(save, mutants_of_abs):
    saved = Program(Source(save((HEAD + ABS).encode())))
    expected = [save((HEAD + mutant).encode()) for mutant in mutants_of_abs]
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


def test_coccinelle_reads_what_clang_does():
    odd = (
        f"API(void) odd{at}(void) {{ {body} }}" for at, body in enumerate(HARD_TO_PARSE.values())
    )
    code = "\r\n".join(['#include "m.h"', "int g;", *odd, ""]).encode()
    parsed = Program(Source(b"\xef\xbb\xbf" + code, DataModel.LP64, {"m.h": MACROS}))
    injection = inject(parsed, [fault_types()["WVAV"]])
    assert injection.unparsed == []
    sevens = [found.end() for found in re.finditer(b"g = 7", parsed.text)]
    assert len(sevens) == len(HARD_TO_PARSE)
    assert {candidate.edit for candidate in injection.candidates} == {
        Edit(end - 1, end, b"%d" % other) for end in sevens for other in (-7, 0, 6, 8, 14)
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


UNGUARDS = {
    "MIA": {
        "if (x) { __VERIFIER_assert(y); return; }": [True],
        "if (x) { y++; while (y--) assume_abort_if_not(y); }": [True],
        "if (x) { y += __VERIFIER_nondet_int(); }": [False],
    },
    "MIEB": {
        "if (x) y++; else { y--; if (y) reach_error(); }": [True],
    },
    "MLC": {
        "if (x && y) { y++; __VERIFIER_assert(y); }": [True, True],
        "if (x || y) { y++; __VERIFIER_assert(y); }": [False, False],
        "while (x && y) { y--; __VERIFIER_assert(y); }": [True, True],
        "if (x || y) return; __VERIFIER_assert(!y);": [True, True],
        "if (x && y) return; __VERIFIER_assert(!y);": [False, False],
        "if (!(x || y)) { y++; __VERIFIER_assert(y); }": [True, True],
    },
    "MIFS": {
        "if (x) return; __VERIFIER_assert(y);": [True],
        "__VERIFIER_assert(y); if (x) return;": [False],
        "while (y--) { if (x) continue; x--; __VERIFIER_assert(y); }": [True],
        "while (y--) { if (x) break; x--; } __VERIFIER_assert(y);": [False],
        "if (x) goto out; y++; out: x--; __VERIFIER_assert(y);": [False],
    },
}


@pytest.mark.parametrize("fault_type", UNGUARDS)
def test_an_edit_that_unguards_a_check_is_marked(fault_type):
    expected = UNGUARDS[fault_type]
    found = injected([f"{body} x++;" for body in expected], fault_type)
    marks = ([candidate.unguards_a_check for candidate, _ in own] for own in found)
    assert dict(zip(expected, marks, strict=True)) == expected


def test_layout_in_other_styles():
    styles = {
        "while (x)\n  if (x > 2) {\n    x--;\n  }": "while (x) {\n  x--;\n}",
        "if (x) { x--;\n         x++; }": "x--;\nx++;",
        "if (x) { x--;\n         x = 2; }": "if (x) { x--; }",
        "f(x*-1);": "f(x/ -1);",
    }
    for after, found in zip(styles.values(), mutated(styles, "MIA", "MVAV", "WAEP"), strict=True):
        assert after in found
