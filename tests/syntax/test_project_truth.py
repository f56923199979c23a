"""A project's elements. Each line says which start on it: `//` and their last lines' distances."""

import pytest

from tests.syntax.support import parsed
from vfit.spectra.places import place
from vfit.syntax.change import classify
from vfit.syntax.project_truth import file_elements, real_project_fault
from vfit.syntax.truth import Elements
from vfit.tasks.edit import Edit
from vfit.tasks.truth import NO_FUNCTION

C = """#include <assert.h>
#include <stdlib.h>
#define API // 0
#define LIST(name) struct name { int n; }; int name##_size; // 0
#define OPEN(name) int name(int x) // 0
typedef struct { // 3
#define INNER 1 // 0
  int low, high;
} range;
enum { ONE, TWO }; // 0
int first, // 1
    second = 2;
API int declared(void); // 0
;
LIST(numbers) // 0
#if 0
#define OFF
int off;
#endif
static int // 1
checked(int x)
{
  extern int elsewhere; // 0
  assert(x > 0); // 0
  if (x > 9) // 0
    abort(); // 0
  switch (x) { // 0
  case ONE: // 0
  default: return 1; // 0 0
  }
done:
  return 0; // 0
}
OPEN(opened) { // 0
  return x; // 0
}
#pragma vfit specification(driver)
void driver(void) { switch (first) { case 1: checked(1); } }
"""

CPP = """#include <coroutine>
namespace outer {
extern "C" {
int counter; // 0
}
using Size = unsigned; // 0
struct Plain { // 3
  int x;
  int get() const;
};
template <class T> // 1
class Box : Plain {
public:
  Box(const Box &other) = default; // 0
  explicit Box(T value) // 1
      : value{value} {
    x = 1; // 0
  }
  friend T open(const Box &box) { // 0
    return box.value; // 0
  }
private:
  T value; // 0
};
auto twice = [](int x) { // 0
  return 2 * x; // 0
};
constexpr int square(int x) { // 0
  return x * x; // 0
}
}
int local() try { // 0
  struct Tally { // 0
    int total; // 0
    void book(int amount) { // 0
      total += amount; // 0
    }
  };
  return 1; // 0
} catch (...) {
  return 2; // 0
}
struct Task { struct promise_type; }; // 0
struct Task::promise_type { // 6
  Task get_return_object();
  std::suspend_never initial_suspend();
  std::suspend_never final_suspend() noexcept;
  void return_value(int);
  void unhandled_exception();
};
Task steps(int n) { // 0
  while (n--) // 0
    co_await std::suspend_never{}; // 0
  co_return n; // 0
}
"""


def stated(code):
    rows = enumerate((line.partition("// ")[2].split() for line in code.split("\n")), 1)
    return [(line, line + int(distance)) for line, row in rows for distance in row]


def real_fault(parses, fixed):
    elements = {file: file_elements(file, own) for file, own in parses.items()}
    return real_project_fault(elements, parses, fixed)


@pytest.mark.parametrize(("file", "code"), [("p.c", C), ("p.cpp", CPP)], ids=["c", "c++"])
def test_statements_definitions_and_labels_are_the_elements(file, code):
    found = file_elements(file, [parsed({file: code})])
    assert [(element.first_line, element.last_line) for element in found] == stated(code)


def test_each_element_has_its_function():
    found = file_elements("p.cpp", [parsed({"p.cpp": CPP})])
    names = {element.first_line: element.function for element in found}
    assert [names[line] for line in (4, 11, 15, 26, 34, 36, 54)] == [
        *(NO_FUNCTION, NO_FUNCTION, "p.cpp:outer::Box::Box<T>(T)", "p.cpp:outer::twice"),
        *("p.cpp:local()", "p.cpp:local::Tally::book(int)", "p.cpp:steps(int)"),
    ]


def test_configurations_share_their_common_elements():
    code = """#ifdef WIDE
long size; // 0
#endif
int f(void) { // 0
#ifndef WIDE
  return 1; // 0
#endif
  return 2; // 0
}"""
    found = file_elements("p.c", [parsed({"p.c": code}), parsed({"p.c": code}, flags=["-DWIDE"])])
    assert [(element.first_line, element.last_line) for element in found] == stated(code)


FILES = {
    "p.c": '#include "p.h"\nint f(int x) {\n  if (x > LIMIT)\n    abort();\n#include "p.inc"\n}\n',
    "p.h": "#define LIMIT 3\n#define API\nAPI void abort(void);\n",
    "p.inc": "x += 2;\nreturn x;\n",
}
ELEMENTS = [(0, 2), (0, 3), (0, 4), (1, 1), (1, 2), (1, 3), (2, 1), (2, 2)]


@pytest.mark.parametrize(
    ("file", "old", "new", "faulty", "function", "is_in_definition"),
    [
        ("p.c", "x > LIMIT", "x >= LIMIT", [(0, 3)], "p.c:f", False),
        ("p.c", "f(int x)", "f(long x)", [(0, 2)], "p.c:f", True),
        ("p.h", "LIMIT 3", "LIMIT 4", [(1, 1)], NO_FUNCTION, True),
        ("p.h", "API void", "void", [(1, 3)], NO_FUNCTION, True),
        ("p.inc", "x += 2", "x += 3", [(2, 1)], "p.inc:f", False),
        ("p.inc", "return", "x++;\nreturn", [(2, 1), (2, 2)], "p.inc:f", False),
        ("p.inc", "x += 2", "x++;\nx += 2", [(2, 1)], "p.inc:f", False),
        ("p.inc", "return x;", "return x;\nx++;", [(2, 2)], "p.inc:f", False),
    ],
)
def test_any_fix_has_the_same_elements(file, old, new, faulty, function, is_in_definition):
    parses = {name: [parsed(FILES, name)] for name in FILES}
    fault = real_fault(parses, {file: FILES[file].replace(old, new).encode()})
    assert list(fault.truth.lines) == [place(*one) for one in faulty]
    assert (fault.truth.function, fault.is_in_definition) == (function, is_in_definition)
    assert [one.first_line for one in fault.truth.elements] == [place(*one) for one in ELEMENTS]


def test_a_fix_in_a_local_class_is_found_there():
    fixed = CPP.replace("total += amount", "total -= amount").encode()
    truth = real_fault({"p.cpp": [parsed({"p.cpp": CPP})]}, {"p.cpp": fixed}).truth
    assert (truth.lines, truth.function) == ((36,), "p.cpp:local::Tally::book(int)")


def test_a_case_that_is_injected_away_has_its_switch():
    code = "void f(int x) {\nswitch (x) {\ncase 1: x++;\nbreak;\ncase 2: x--;\ncase 3: x = 0;\n}\n}"
    base, mutant = (parsed({"p.c": text}) for text in (code, code.replace("case 2: x--;\n", "")))
    truth = Elements(mutant).truth(classify(base, Edit.between(base.text, mutant.text)))
    assert truth.lines == (2, 4, 5)
