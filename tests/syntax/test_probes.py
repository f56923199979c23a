import re
from itertools import islice, zip_longest

import pytest

from tests.support import PROGRAMS, program
from vfit.syntax.music import MUSIC
from vfit.syntax.operators import OPERATORS
from vfit.syntax.probes import Probes
from vfit.syntax.program import Program
from vfit.syntax.truth import Elements
from vfit.tasks.source import DataModel, Source

CONTEXT = (
    "enum { RED = 2 }; struct s { int f, g; long h; } s; int g(int, long); void h(void);\n"
    "int f(int a, int b, int *p, double d) {\n%s\nreturn 7; }\n"
)


def probed(statement, operator=None, operators=OPERATORS):
    """The statement after each probe, without spaces and parentheses."""
    parsed = program(CONTEXT % statement)
    probes = [
        each
        for each in Probes(Elements(parsed), 0).on(3, operators)
        if operator in (None, each.operator)
    ]
    lines = (each.edit.apply(parsed.text).decode().split("\n")[2] for each in probes)
    return sorted(re.sub(r"[ ()]", "", line) for line in lines)


EXAMPLES = [
    ("boundary", "a = a < b;", "a=a<=b;"),
    ("relation", "a = a < b;", "a=a>b; a=a>=b;"),
    ("negate-condition", "while (a) {}", "while!a{}"),
    ("negate-condition", "a = a == b;", "a=!a==b;"),
    ("remove-condition", "if (a && b) {}", "if0{} if1{} if0&&b{} if1&&b{} ifa&&0{} ifa&&1{}"),
    ("arithmetic", "a += b;", "a-=b; a*=b; a/=b; a%=b;"),
    ("arithmetic", "d = d * d;", "d=d+d; d=d-d; d=d/d;"),
    ("arithmetic", "p = p + a;", "p=p-a;"),
    ("arithmetic", "a = p - p;", ""),
    ("logic", "a = a || b;", "a=a&&b; a=a&b; a=a|b;"),
    ("logic", "a = p && d;", "a=p||d;"),
    ("increment", "p[a++] = --b;", "p[a--]=--b; p[a++]=++b;"),
    ("remove-increment", "b = a++;", "b=a;"),
    ("return-value", "if (a) return b;", "ifareturn0; ifareturn1;"),
    ("inline-constant", "a = RED;", "a=RED+1; a=RED-1; a=0*RED;"),
    ("inline-constant", "p = 0;", ""),
    ("inline-constant", "int v[2] = {[1] = a};", ""),
    ("invert-negation", "a = -b;", "a=+b;"),
    ("remove-call", "h();", "void0;"),
    ("call-to-value", "a = g(b, 1);", "a=__typeof__gb,10;"),
    ("call-to-argument", "a = g(b, 1L);", "a=b;"),
    ("remove-member-assignment", "s.f = a;", "void0;"),
    ("delete-statement", "a = b;", "void0;"),
]


@pytest.mark.parametrize(("operator", "statement", "expected"), EXAMPLES)
def test_operators(operator, statement, expected):
    assert probed(statement, operator) == sorted(expected.split())


def test_a_constant_is_added_only_where_an_integer_is_read():
    found = [
        re.sub(r"[+-][123]", "~", each)
        for each in probed("a = p[b] + d + sizeof a;", "add-constant")
    ]
    assert sorted(found) == ["a=p[b]~+d+sizeofa;", "a=p[b~]+d+sizeofa;"]
    assert {example[0] for example in EXAMPLES} | {
        "add-constant",
        "call-to-receiver",
        "new-to-null",
    } == set(OPERATORS)


def test_the_specification_is_never_probed():
    assert probed("__VERIFIER_assert(a < b + 1);") == probed("if (a < b) reach_error();") == []
    found = probed("a = __VERIFIER_nondet_int() % 4;")
    assert found and all("__VERIFIER_nondet_int" in each for each in found)


def test_a_new_operator_does_not_regroup_the_expression():
    parsed = program(CONTEXT % "a = a - b * 3;")
    texts = {each.edit.replacement for each in Probes(Elements(parsed), 0).on(3)}
    assert b"((b) + (3))" in texts and b"((a) * (b * 3))" in texts


def test_the_order_goes_by_seed_and_line_alone():
    def order(seed, tail=""):
        return Probes(Elements(program(CONTEXT % "a = a * b + 3;" + tail)), seed).on(3)

    assert order(1) == order(1, "int k(int x) { return x + 1; }") != order(2)


def test_every_probe_of_awkward_code_compiles():
    text = (PROGRAMS / "hazards.c").read_bytes()
    parsed = Program(Source.read(PROGRAMS / "hazards.c", DataModel.ILP32))
    probes = Probes(Elements(parsed), 0)
    by_line = [[probe.edit for probe in probes.on(line)] for line in probes.statements]
    assert sum(map(len, by_line)) > 100
    for edits in islice(zip_longest(*by_line), 25):  # one parse serves a probe of each line
        mutant = text
        for edit in sorted(filter(None, edits), reverse=True):
            mutant = edit.apply(mutant)
        Program(parsed.source.with_text(mutant))


@pytest.mark.parametrize(
    ("operator", "statement", "expected"),
    [
        ("complement", "a = a & b;", "a=~a&b; a=~a&b; a=a&~b;"),
        ("step-order", "b = a++ + --b;", "b=++a+--b; b=a+++b--;"),
        ("step-order", "for (;; a++) b++;", ""),
        ("step-target", "a = *p++;", "a=*p++;"),
        ("step-target", "*p++ = a;", ""),
        ("add-to-call", "a = g(b, 1);", "a=gb,1+1; a=gb,1-1;"),
        ("call-to-variable", "a = g(b, 1);", "a=a; a=b;"),
        ("variable-to-constant", "a = b;", "a=0; a=1; a=-1;"),
        ("other-field", "s.f = a;", "s.g=a;"),
        ("string-layout", 'a = *" x";', r'a=*"x\n"; a=*"x";'),
    ],
)
def test_the_operators_of_music(operator, statement, expected):
    assert probed(statement, operator, MUSIC) == sorted(expected.split())


@pytest.mark.parametrize(
    ("operator", "statement", "patterns"),
    [
        (
            "other-operator",
            "h(), a + b;",
            ["a[&|^]b", "a(<<|>>)b", r"a(&&|\|\|)b", "a([<>]=?|[=!]=)b"],
        ),
        ("other-operator", "h(), d < d;", ["d[-+*/]d", r"d(&&|\|\|)d"]),
        ("other-assignment", "a = b;", ["a[-+*/%]=b", "a[&|^]=b", "a(<<|>>)=b"]),
        ("other-assignment", "d += a;", ["d=a"]),
        ("other-assignment", "p += a;", []),
    ],
)
def test_music_takes_one_operator_of_each_other_class(operator, statement, patterns):
    found = [
        text.removeprefix("h,").removesuffix(";") for text in probed(statement, operator, MUSIC)
    ]
    assert len(found) == len(patterns)
    assert all(any(re.fullmatch(pattern, text) for text in found) for pattern in patterns)
