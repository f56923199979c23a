"""vfit's coverage equals llvm-cov's, test by test, on programs that a seeded grammar writes."""

import re
from random import Random

import pytest

from tests.project.support import write_project
from vfit.runners.project.build import open_build
from vfit.runners.project.reference import lines_of, profiled_lines
from vfit.runners.project.shell import Toolchain
from vfit.tasks.project import read_project

# S is a list of statements, A a simple one, C a condition, and N a fresh name.
SIMPLE = ["x += 3;", "x = x * 7 % 101;", "x = same(x) +\n1;", "STEP(x);", "x = C ? x / 2 : x + 1;"]
CONDITIONS = ["x % 2", "x % 3 == 0", "x % 5 > 1 && x > 2", "x < 9 || x % 4 == 1", "!same(x % 2)"]
OF_C = [
    "A",
    "if (C)\nA",
    "if (C) {\nS\n} else {\nS\n}",
    "if (C)\nA\nelse if (C)\nA\nelse\nA",
    "for (int N = 0; N < x % 3 && N < 2; N++) {\nS\nif (C)\ncontinue;\nA\n}",
    "int N = x % 3;\nwhile (N-- > 0) {\nS\nif (C)\nbreak;\n}",
    "static const struct {\nint (*call)(int);\n} N[] = {{same},\n{same}};\nx = N[1].call(x);",
    "do {\nS\n} while (0);",
    "switch (x % 4) {\ncase 0:\nA\nbreak;\ncase 1:\nA\ncase 2: {\nS\nbreak;\n}\ndefault:\nA\n}",
    "if (C)\ngoto N;\n{\nS\n}\nN:\nA",
    "if (x % 7 == 0)\nreturn x;",
    "COUNTED({\nS\n} /* end */);",
    "COUNTED(\nS\n/* end */);",
    "x = __extension__({\nA\nx + 1;\n});",
]
OF_CPP = [
    *OF_C,
    "auto N = [](int x) -> int {\nS\nreturn x;\n};\nif (C)\nx = N(x);",
    "x = apply(x, [](int x) -> int {\nS\nreturn x;\n});",
    "try {\nif (C)\nthrow 1;\nS\n} catch (int) {\nA\n}",
    "struct N { int a, b; N(int x)\n: a(x + 1),\nb(x % 2)\n{\nA\n}\n};\nx = N(x).a;",
    "int N[] = {1, 2};\nfor (int part : N) {\nx += part;\nS\n}",
    "if (C)\nx = halved(x);",
]
HEAD = """#include <stdlib.h>
#define STEP(value) ((value)++)
#define COUNTED(...) do { depth++; __VA_ARGS__ depth--; } while (0)
static int depth;
static int same(int x) {
return x;
}
#ifdef __cplusplus
template <class Function> int apply(int x, Function function) {
return function(x);
}
constexpr int halved(int x) {
if (x > 20)
return x / 2;
return x;
}
#endif
"""
FUNCTIONS, COMMANDS = 30, [f"./p {number}" for number in range(5)]
HEADS = re.compile(r"\[\]\(|catch|struct|while \(0\)")
"""`profiled_lines` passes over these lines, which have little or no code."""


def program(random, forms):
    def expanded(form, depth, forms):
        forms = OF_C if form.startswith("COUNTED") else forms  # only statements get rows there
        name = f"name{random.getrandbits(40)}"
        choices = {
            "N": lambda: name,
            "C": lambda: random.choice(CONDITIONS),
            "A": lambda: expanded(random.choice(SIMPLE), 0, forms),
            "S": lambda: "\n".join(
                expanded(random.choice(forms if depth else ["A"]), depth - 1, forms)
                for _ in range(2)
            ),
        }
        return re.sub(r"\b[NCAS]\b", lambda symbol: choices[symbol[0]](), form)

    bodies = (expanded("S\nreturn x;", 2, forms) for _ in range(FUNCTIONS))
    functions = "".join(f"int f{at}(int x) {{\n{body}\n}}\n" for at, body in enumerate(bodies))
    calls = "".join(f"f{at}(atoi(arguments[1]) + {at});\n" for at in range(FUNCTIONS))
    return f"{HEAD}{functions}int main(int count, char **arguments) {{\n{calls}return 0;\n}}\n"


def built(folder, file, text, machine, toolchain):
    build, tests = f"{'cc' if file == 'p.c' else 'c++'} {file} -o p", {"commands": COMMANDS}
    write_project(folder, {file: text}, sources=file, build=build, tests=tests)
    return open_build(read_project(folder / "vfit.yml"), machine.sandbox, toolchain=toolchain)


@pytest.mark.parametrize(("file", "forms"), [("p.c", OF_C), ("p.cpp", OF_CPP)], ids=["c", "cpp"])
def test_each_test_covers_the_lines_that_llvm_cov_names(file, forms, tmp_path, machine):
    text = program(Random(1), forms)
    # llvm-cov cannot see into a macro's arguments, so it gets the same lines without that macro.
    expanded = re.sub(r"(?m)^COUNTED\(", "do { depth++;", text).replace(
        "/* end */);", "} while (0);"
    )
    lines = text.split("\n")
    with (
        built(tmp_path / "own", file, text, machine, Toolchain.COUNTING) as build,
        built(tmp_path / "other", file, expanded, machine, Toolchain.PROFILING) as reference,
    ):
        for name in COMMANDS:
            assert reference.run(reference.cases[name]).passed
            expected = profiled_lines(reference.workspace)
            found = lines_of(build, build.run(build.cases[name]).statements)
            differing = {line: lines[line - 1] for _, line in found ^ expected}
            assert len(expected) > 200
            assert {at: line for at, line in differing.items() if not HEADS.search(line)} == {}
