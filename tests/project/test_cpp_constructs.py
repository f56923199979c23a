"""C++ code that libclang does not present as plain functions and statements."""

import pytest

from tests.project.support import covered, examined, observed, write_project
from vfit.spectra.budget import Budget
from vfit.syntax.compilation import Compilation
from vfit.syntax.probes import Probes
from vfit.syntax.program import Program
from vfit.syntax.truth import Elements
from vfit.tasks.source import DataModel, Source

# Each line that ends in a comment has a statement that runs.
CODE = """#define OFTEN [[likely]]
struct Pair { int a, b; };
template <class T> struct Box {
  T value;
  int (*twice)(int) = [](int x) {  // runs
    return 2 * x;  // runs
  };
  friend T open(const Box &box) {
    return box.value;  // runs
  }
  friend int declared(Box);
};
namespace outer {
int (*const steps[])(int) = {[](int x) {  // runs
  return x + 1;  // runs
}, [](int x) {  // runs
  return x - 1;  // runs
}};
}
constexpr auto early = [](int x) { return x; };
static_assert(early(1) == 1);
int main() {
  auto &&[a, b] = Pair{1, 2};  // runs
  if (a) [[likely]] {  // runs
    a += 1;  // runs
  } else [[unlikely]]
    return 1;
  switch (b) {  // runs
    [[likely]] case 2:
      b += 1;  // runs
      [[fallthrough]];  // runs
    default:
      b += 1;  // runs
  }
  while (b < 5) OFTEN  // runs
    b++;  // runs
  Box<int> box{3};  // runs
  return open(box) + box.twice(a) + outer::steps[0](b) + outer::steps[1](1) != 13;  // runs
}
"""


def lines_ending_in(*words):
    return {n for n, line in enumerate(CODE.splitlines(), 1) if line.endswith(words)}


def test_all_that_runs_is_ranked(tmp_path, machine):
    command, tests = "$CXX -std=c++20 p.cpp -o p", {"list": "echo a", "run": "./p {test}"}
    write_project(tmp_path, {"p.cpp": CODE}, sources="p.cpp", build=command, tests=tests)
    with examined(tmp_path, machine) as (build, health):
        [run] = health.runs.values()
        assert run.passed
        assert {line for _, line in covered(build, run)} == lines_ending_in("runs")


def test_a_probe_that_breaks_a_template_elsewhere_is_dropped_alone(tmp_path, machine):
    code = """template <class T> struct Only; template <> struct Only<bool> { enum { one = 1 }; };
struct Call { template <class T> Call(T) : value(Only<T>::one) {} int value; };
int main(int count, char **) {
  return Call(count < 2).value;
}
"""
    tests = {"commands": ["./p"]}
    write_project(tmp_path, {"p.cpp": code}, sources="p.cpp", build="$CXX p.cpp -o p", tests=tests)
    found = observed(tmp_path, machine, Budget(1, 10))
    assert "remove-condition" in found.unbuilt.operator
    assert "boundary" in found.probes.operator


OPERATED = """struct Size { int n; };
bool operator<(Size a, Size b);
Size operator+(Size a, Size b);
Size operator-(Size a, Size b);
Size &operator++(Size &a);
const int (&row(int at))[2];
struct Error { Error(int); };
int use(Size a, Size b, int *cells, int n) {
  Size sum = a + b;
  ++sum;
  bool less = a < b;
  auto *bytes = reinterpret_cast<char *>(cells + n);
  for (int cell : row(n * n))
    n = cell;
  auto grown = [&](int by) {
    return n << by;
  };
  Error made(n / n);
  throw Error(n % n);
}
"""


def probes_of(text, folder):
    (path := folder / "use.cpp").write_text(text)
    compilation = Compilation(str(path), str(path), ("-std=c++17",), True, {}, lambda _: True)
    return Probes(Elements(Program(Source(text.encode(), DataModel.LP64), compilation)), 0)


@pytest.mark.parametrize(
    ("line", "changed"),
    [
        (9, b"((a) - (b))"),
        (10, b"--sum"),
        (11, b"((a) <= (b))"),
        (11, b"(!(a < b))"),
        (12, b"((cells) - (n))"),
        (13, b"((n) + (n))"),
        (16, b"((n) >> (by))"),
        (18, b"((n) * (n))"),
        (19, b"((n) * (n))"),
    ],
)
def test_probes_reach_into_the_constructs_of_cpp(tmp_path, line, changed):
    probes = probes_of(OPERATED, tmp_path)
    assert changed in [probe.edit.replacement.strip() for probe in probes.on(line)]


def test_a_null_pointer_is_no_constant_to_count_from(tmp_path):
    text = "#include <cstddef>\nint *none() {\n  int *found = NULL;\n  return found;\n}\n"
    assert probes_of(text, tmp_path).on(3) == []
