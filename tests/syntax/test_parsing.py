"""What libclang reads, and how its tree becomes nodes of one file."""

import sys

import pytest

from tests.support import run
from tests.syntax.support import marked, parsed
from vfit.syntax.compiler import clang_version
from vfit.syntax.kinds import Kind
from vfit.syntax.probes import Probes
from vfit.syntax.tokens import Tokens
from vfit.syntax.truth import Elements
from vfit.tasks.source import code_only


def element_lines(program):
    return [program.line(node.head.start) for node in Elements(program).nodes]


def test_the_parser_is_the_compiler_s_version_and_reads_its_headers():
    major = clang_version().partition(".")[0]
    code = f"""#include <xmmintrin.h>
_Static_assert(__clang_major__ == {major}, "another version");
int f(void) {{ return 1; }}"""
    assert element_lines(parsed({"p.c": code})) == [3]


STANDING_IN = """
from vfit.syntax import libclang, program
from vfit.tasks.source import Source
libclang.behind_launchers = lambda compiler: "/nowhere/bin/clang"
print(len(program.Program(Source(b"#include <stddef.h>\\nvoid f(size_t n) {}")).functions))
try:
    program.Program(Source(b"int x = ;"))
except program.DoesNotCompile as error:
    print(error)
"""


def test_an_error_says_when_pypi_s_copy_stands_in():
    count, error = run(sys.executable, "-c", STANDING_IN).splitlines()
    assert count == "1"
    assert "expected expression" in error and "PyPI's version 18" in error


def test_a_type_that_the_bindings_lack_gets_probes():
    code = "int f(_Accum fixed) {\n  return fixed + 1;\n}"
    probes = Probes(Elements(parsed({"p.c": code}, flags=["-ffixed-point"])), 0).on(2)
    assert b"((fixed) - (1))" in {probe.edit.replacement for probe in probes}


# The included statements lie at offsets that the function's own statements have too.
INCLUDER = """int f(int x) {
  x += 1; //e
#include "steps.inc"
  x += 2; //e
  if (x) //e
#include "one.inc"
  switch (x) { //e
#include "cases.inc"
  }
#include "one.inc"
  int table[] = { //e
#include "values.inc"
  };
  return table[x]; //e
}
"""
INCLUDED = {
    "steps.inc": "/* some padding */ x = x * 100 + 1; //e\nif (x > 3) { //e\n  x = 3; //e\n}\n",
    "one.inc": "x--; //e\n",
    "cases.inc": "case 1:\n  x = 7; //e\n  break; //e\n",
    "values.inc": "1, 2,\n3\n",
}


@pytest.mark.parametrize("name", ["p.c", *INCLUDED])
def test_each_file_has_its_own_statements_of_a_function(name):
    files = {"p.c": INCLUDER, **INCLUDED}
    program = parsed(files, name)
    assert element_lines(program) == marked(files[name], "//e")
    assert {node.function.name for node in Elements(program).nodes} <= {"f"}


def test_functions_are_found_in_a_scope_that_another_file_opens():
    files = {
        "p.cpp": 'namespace n { extern "C" {\n#include "f.inl"\n} }',
        "f.inl": "int f() { return 1; }",
    }
    assert [function.full_name for function in parsed(files, "f.inl").functions] == ["n::f()"]


def test_a_function_s_name_has_its_types_as_they_are_written():
    code = """namespace n { struct V; struct W;
template <class T> struct B { struct I {}; void g(I) {} };
void f(const V &, n::W *) {}
typedef struct { void h() const {} } Named; }"""
    names = [function.full_name for function in parsed({"p.cpp": code}).functions]
    assert names == ["n::B::g(I)", "n::f(const V &, n::W *)", "n::Named::h() const"]


def test_a_name_stands_for_the_declaration_that_clang_takes():
    code = """double x, y, z, e;
int f(int (&all)[2]) {
  for (int x : all)
    all[0] = x;
  if (int y = 1)
    return y;
  auto inner = [](int z) {
    return z; };
  enum { e };
  return e + x;
}"""
    program = parsed({"p.cpp": code})
    declared_on = {
        (node.name, program.line(node.span.start)): node.variable
        and program.line(node.variable.span.start)
        for node in program.functions[0].walk()
        if node.kind is Kind.NAME
    }
    expected = {("x", 4): 3, ("y", 6): 5, ("z", 8): 7, ("e", 10): None, ("x", 10): 1}
    assert expected.items() <= declared_on.items()


def test_all_lexers_agree_on_comments_and_literals():
    text = b"""n = 1'000; /* it's */ s = R"x(a " // b)x"; c = '"'; // \\\n gone\nend"""
    assert Tokens(text).words == [
        *(b"n", b"=", b"1'000", b";", b"s", b"=", b'R"x(a " // b)x"', b";"),
        *(b"c", b"=", b"'\"'", b";", b"end"),
    ]
    assert code_only(text).split() == b"n = 1'000; s = R ; c = ; end".split()
