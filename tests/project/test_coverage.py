"""The compiler's coverage. In each program here, the lines that end in `// runs` are covered."""

import numpy as np
import pytest

from tests.project.support import (
    add_mutants,
    covered,
    examined,
    failing_with,
    observed,
    write_project,
)
from vfit.runners.project.binaries import plain_name
from vfit.runners.project.statements import Statements
from vfit.spectra.budget import Budget
from vfit.tasks.edit import Edit


def marked(files):
    return {
        (name, number)
        for name, text in files.items()
        for number, line in enumerate(text.splitlines(), 1)
        if line.endswith("// runs")
    }


def project(folder, files, build, sources="*.c", **tests):
    tests = {"commands": ["./t"], **tests}
    return write_project(folder, files, sources=sources, build=build, tests=tests)


def only_run(folder, machine):
    """The lines that a project's one test covers, and the functions on its stack."""
    with examined(folder, machine) as (build, health):
        [run] = health.runs.values()
        assert not run.met_unknown_binary
        return covered(build, run), [build.coverage.functions[frame] for frame in run.stack]


CRASH = """static int read_at(int *pointer) {
  int value = *pointer;  // runs
  return value;
}
int entry(int *pointer, int wanted) {
  if (!wanted)  // runs
    return 0;
  int value = read_at(pointer);  // runs
  return value + 1;
}
"""
CALLS = "int entry(int *, int); int main(void) { return entry(0, 1); }"
LOADS = """#include <dlfcn.h>
int main(void) { return ((int (*)(int *, int))dlsym(dlopen("./p.so", RTLD_NOW), "entry"))(0, 1); }
"""
BUILDS = {
    "position-independent": (CALLS, "$CC -fPIE -pie p.c main.c -o t"),
    "at a fixed address": (CALLS, "$CC -fno-PIE -no-pie p.c main.c -o t"),
    "loaded": (LOADS, "$CC -shared -fPIC p.c -o p.so && $CC main.c -ldl -o t"),
    "stripped by the linker": (CALLS, "$CC -O2 -s -Wl,--gc-sections,--strip-all p.c main.c -o t"),
    "stripped later": (CALLS, "$CC p.c main.c -o t && strip t"),
    "sanitized": (CALLS, "$CC p.c main.c -o t"),
}


@pytest.mark.parametrize("kind", BUILDS)
def test_coverage_and_stack_of_a_crash_in_each_kind_of_binary(kind, tmp_path, machine):
    (main, build), files = BUILDS[kind], {"p.c": CRASH}
    sanitizer = {"sanitizer": "address"} if kind == "sanitized" else {}
    folder = project(tmp_path, files | {"main.c": main}, build, "p.c", **sanitizer)
    lines, stack = only_run(folder, machine)
    assert lines - {("p.c", 1)} == marked(files)  # the sanitizer has code in a function's head
    assert stack == ["p.c:read_at", "p.c:entry"]


C = {
    "p.c": """#include <setjmp.h>
#include <stdlib.h>
#define ON(letter) case letter:
#define OTHERWISE default:
static jmp_buf back;
static int weight(char letter) {
  int found = 0;  // runs
  switch (letter) {  // runs
    ON('a') found = 1;
      break;
    ON('b')  // runs
      found = 2;  // runs
      break;  // runs
    OTHERWISE
      found = 9;
  }
  return found;  // runs
}
static int included(int x) {
#include "body.inc"
}
static int decided(void) {
  static int table[] = {1, 2};  // runs
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunused"
#endif
  if (sizeof(int) < 2)  // runs
    return 1;
  return 2;  // runs
}
static int once(int x) {
  for (;;) {  // runs
    if (x++)  // runs
      return x;  // runs
  }
}
static void jump(int really) {
#if 0
  if (really > 1)
    return;
#endif
  if (really)  // runs
    longjmp(back, 1);  // runs
}
_Noreturn static void leave(void) {
  exit(0);  // runs
}
int main(void) {
  volatile int sum =  // runs
      weight('b') +
      included(3) + once(decided());
#if 0
  sum = 0;
#endif
  if (!setjmp(back)) {  // runs
    jump(1);  // runs
    sum++;
  }
  leave();  // runs
  return 1;
}
""",
    "body.inc": """if (x > 5)  // runs
  x = 5;
return x;  // runs
""",
}


def test_macros_included_bodies_and_blocks_that_are_left_early(tmp_path, machine):
    lines, _ = only_run(project(tmp_path, C, "$CC p.c -o t", list(C)), machine)
    assert lines == marked(C)


CPP = {
    "p.cpp": """#include <coroutine>
struct Numbers {
  struct promise_type {
    int value;
    Numbers get_return_object() { return {Handle::from_promise(*this)}; }  // runs
    std::suspend_never initial_suspend() { return {}; }  // runs
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int given) { value = given; return {}; }  // runs
    void return_void() {}
    void unhandled_exception() {}
  };
  using Handle = std::coroutine_handle<promise_type>;
  Handle handle;
};
Numbers counting(int first) {  // runs
  int next = first + 1;  // runs
  co_yield next;  // runs
  next = 0;
}
constexpr int half(int x) {
  return x / 2;  // runs
}
void require(bool holds) {
  if (!holds)  // runs
    throw 1;  // runs
}
int guarded(int x) try {
  require(x > 9);  // runs
  x++;
  return x;
} catch (int) {
  return -1;  // runs
}
int local(int x) {
  struct Local {
    static int twice(int y) {
      return 2 * y;  // runs
    }
  };
  return Local::twice(x);  // runs
}
int main() {
  return counting(1).handle.promise().value + guarded(1) + local(half(4));  // runs
}
"""
}


def test_functions_that_cannot_be_rewritten_keep_their_coverage_and_are_named(tmp_path, machine):
    folder = project(tmp_path, CPP, "$CXX -std=c++20 p.cpp -o t", "p.cpp")
    found = observed(folder, machine, Budget(1, 1))
    assert {("p.cpp", line) for line in found.lines[found.coverage[0]].tolist()} == marked(CPP)
    [note] = (note for note in found.notes if note.startswith("Cannot be rewritten"))
    assert all(name in note for name in ("counting(int)", "half(int)", "guarded(int)", "twice"))
    assert "require" not in note and 24 in found.probes.line


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("a = 1 +\n2;\nb();", [1, 1, 3]),
        ("if (a &&\nb)\nc();\nelse\nd();", [1, 1, 3, 0, 5]),
        ("for (a;\nb;\nc) {\nd();\n}", [1, 1, 1, 4, 0]),
        ("LOG(a)\nb = 1;", [1, 2]),
        ("again:\ncase A ... B:\nint v[] = {\n1};", [0, 0, 3, 3]),
    ],
)
def test_the_statement_of_each_lines_first_token(code, expected):
    lines = np.arange(len(expected)) + 2
    found = Statements(f"void f() {{\n{code}\n}}".encode()).at(lines, np.ones_like(lines))
    assert (found - 1).clip(0).tolist() == expected


@pytest.mark.parametrize(
    ("symbol", "name"),
    [
        ("parse.cold", "parse"),
        ("int ring::Ring<int, 3ul>::at<long>(long) const", "ring::Ring::at(long) const"),
        ("(anonymous namespace)::name[abi:cxx11]()", "name()"),
        ("Box::operator<(Box const&)", "Box::operator<(Box const&)"),
    ],
)
def test_a_functions_name_has_no_template_arguments(symbol, name):
    assert plain_name(symbol) == name


MADE = {
    "src/half.h": "static int half(int x) {\n  return x / 2;  // runs\n}\n",
    "src/one.c": "int one(void) {\n  return 1;  // runs\n}\n",
    "src/main.c": """#include <half.h>
#define TWICE(block) block block
int main(void) {
  int x = 8;  // runs
#ifdef HALVES
  TWICE({  // runs
    if (x > 9)  // runs
      x = 9;
    x = half(x);  // runs
  })
#endif
  return x != two() * one();  // runs
}
""",
    "src/two.y": "int two(void) {\n  return 2;  // runs\n}\n",
    "src/unused.c": "int unused(void) {\n  return 0;\n}\n",
}
MAKES = """test -d made || { mkdir made && cp src/half.h made; }
{ echo; cat src/one.c; } >made/all.c
{ echo '#line 1 "two.y"'; sed 's/return/ return/' src/two.y; } >made/two.c
echo -DHALVES -Imade >flags && $CC @flags -std=gnu89 src/main.c made/*.c -o t && rm flags"""


def test_copies_amalgamations_and_blocks_in_macros_before_and_after_probes(tmp_path, machine):
    with examined(project(tmp_path, MADE, MAKES, "src/*"), machine) as (build, health):
        assert (
            health.without_code == ["src/unused.c"] and build.bodies.elements["src/unused.c"] == ()
        )
        assert covered(build, health.runs["./t"]) == marked(MADE)
        for file, digit in ("src/half.h", "2"), ("src/main.c", "8"):
            at = MADE[file].index(digit)
            [mutant] = add_mutants(build, file, [Edit(at, at + 1, b"1")])
            assert failing_with(build, mutant) == ["./t"]
        assert covered(build, build.run(build.cases["./t"])) == marked(MADE)


def test_a_block_that_a_macro_turns_into_a_string_stays_as_it_is(tmp_path, machine):
    code = """#define TEXT(code) #code
int main(void) {
  char *text = TEXT({
    a;
  });
  return text[6];
}
"""
    with examined(project(tmp_path, {"p.c": code}, "$CC p.c -o t"), machine) as (_, health):
        assert health.runs["./t"].passed


@pytest.mark.parametrize(
    ("code", "pairs"),
    [
        ("using T = int;\nstatic_assert(1);\nCODE;", {(1, 3), (2, 3)}),
        ("CODE;\ntypedef int T;", {(2, 1)}),
        ("(void)a;\nif (0) {\nreturn;\n}\nif (0)\nb();\nCODE;", {(1, 7), (2, 7), (5, 7)}),
        ("int a;\nif constexpr (1) {\nCODE;\n} else {\nb();\n}\nCODE;", {(1, 3), (2, 3)}),
        ("int a;\n#if 0\nb();\n#else\nCODE;\n#endif", {(1, 5)}),
        ("switch (CODE) {\nint a;\ncase 1:\nCODE;\n}", set()),
        ("int a;\nstruct L { int f() {\nCODE;\n} };", set()),
    ],
)
def test_a_statement_without_code_runs_with_one_that_it_leads_to(code, pairs):
    with_code = {number for number, line in enumerate(code.splitlines(), 1) if "CODE" in line}
    assert set(Statements(f"void f() {{ {code}\n}}".encode()).without_code(with_code)) == pairs


def test_members_of_a_type_in_a_macros_argument_are_no_statements():
    text = b"PACKED(struct head {\n  int size;\n});\nvoid f() {\n  RUN(\n    g();\n  );\n}"
    assert Statements(text).found.in_macro_arguments == [(text.index(b"g()"), False)]


def test_code_without_a_line_belongs_to_no_statement():
    statements = Statements(b"int f(void) { return 1; }\n")
    assert statements.at(np.array([0, 1, 9]), np.array([16, 16, 16])).tolist() == [0, 1, 0]
