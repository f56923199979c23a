"""Builds with launchers, precompiled headers and warnings that are errors."""

import os

from tests.project.support import SIGN, add_mutants, covered, examined, write_project
from vfit.runners.project.flags import Call, units_of
from vfit.tasks.edit import Edit

MAIN = "int main(void) { return sign(-1) != -1; }\n"
ONE_TEST = {"list": "echo negative", "run": "env NAME={test} ./check"}

# As ccache does, it runs the next program of its own name on PATH. It gives up on a loop.
LAUNCHER = """#!/bin/sh
[ -z "$IS_LAUNCHED" ] || exit 99
IFS=:
for folder in $PATH; do
  next=$folder/${0##*/}
  [ -x "$next" ] && [ ! "$next" -ef "$0" ] && IS_LAUNCHED=1 exec "$next" "$@"
done
"""


def test_a_launcher_that_poses_as_the_compiler(tmp_path, machine, monkeypatch):
    (posing := tmp_path / "bin").mkdir()
    for name in ("clang", "gcc-99"):
        (posing / name).write_text(LAUNCHER)
        (posing / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{posing}{os.pathsep}{os.environ['PATH']}")
    folder = write_project(
        tmp_path / "project",
        {"sign.c": SIGN, "main.c": MAIN},
        sources="*.c",
        build="clang -std=gnu89 -c main.c && gcc-99 sign.c main.o -o check",
        tests=ONE_TEST,
    )
    folder.chmod(0o555)
    with examined(folder, machine) as (build, health):
        assert covered(build, health.runs["negative"]) == {
            ("main.c", 1),
            ("sign.c", 2),
            ("sign.c", 3),
        }
    folder.chmod(0o755)


CMAKE = """cmake_minimum_required(VERSION 3.16)
project(sign C)
add_executable(check main.c)
target_compile_options(check PRIVATE -Wall -Wextra -Werror -pedantic-errors)
target_precompile_headers(check PRIVATE sign.h)
"""


def test_a_header_that_cmake_precompiles(tmp_path, machine):
    main = "int main(void) {\n  return sign(-1) != -1;\n}\n"
    write_project(
        tmp_path,
        {"sign.h": f"static inline {SIGN}", "main.c": main, "CMakeLists.txt": CMAKE},
        sources=["sign.h", "main.c"],
        build="cmake . -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_C_COMPILER_WORKS=ON && make",
        compile_commands="compile_commands.json",
        tests=ONE_TEST,
    )
    with examined(tmp_path, machine) as (build, health):
        assert health.warnings() == [] and health.failing == []
        lines = covered(build, health.runs["negative"])
        assert lines == {("main.c", 2), ("sign.h", 2), ("sign.h", 3)}


MAKEFILE = """check: main.cpp all.h.gch
	$(CXX) -Werror -Wno-narrowing -include all.h main.cpp -o $@
all.h.gch: all.h
	$(CXX) -x c++-header all.h -o $@
"""


def test_a_makefile_that_does_not_know_what_its_precompiled_header_includes(tmp_path, machine):
    main = "int main() {\n  long wide = -1;\n  int narrow{wide};\n  return sign(narrow) != -1;\n}\n"
    files = {"sign.cpp": SIGN, "all.h": '#include "sign.cpp"\n', "main.cpp": main}
    files |= {"Makefile": MAKEFILE, "all.h.gch": "gpch, as GCC left it"}
    write_project(tmp_path, files, sources="*.cpp", build="make", tests=ONE_TEST)
    with examined(tmp_path, machine) as (build, health):
        assert health.warnings() == [] and health.failing == []
        assert {("sign.cpp", 3), ("main.cpp", 3)} <= covered(build, health.runs["negative"])


def test_flags_behind_a_launcher_and_in_a_response_file(tmp_path):
    files = {"a.c": "", "src/all.h": "", "flags": "-DA='1 + 1' -Isrc -include-pch out.pch"}
    write_project(tmp_path, files)
    calls = ["g++ src/all.h -o out.pch", "ccache g++ @flags -Wp,-DB -c a.c", "cc -MM a.c"]
    _, unit = units_of([Call(tmp_path, call.split()) for call in calls])
    assert unit.flags == (
        *("-x", "c++", "-D", "A=1 + 1", "-I", f"{tmp_path}/src", "-D", "B"),
        *("-Xclang", "-include", "-Xclang", f"{tmp_path}/src/all.h"),
    )


def test_a_new_mutant_has_only_its_own_file_compiled_again(tmp_path, machine):
    files = {"a.c": SIGN, "b.c": "int sign(int);\nint main(void) {\n  return sign(-1) != -1;\n}\n"}
    files["Makefile"] = "t: a.o b.o\n\t$(CC) -o t a.o b.o\n"
    write_project(tmp_path, files, sources="*.c", build="make", tests={"commands": "./t"})
    with examined(tmp_path, machine) as (build, _):
        objects = [build.workspace.root / name for name in ("a.o", "b.o")]
        before = [file.stat().st_mtime_ns for file in objects]
        at = SIGN.index("0")
        add_mutants(build, "a.c", [Edit(at, at + 1, b"1")])
        assert [
            file.stat().st_mtime_ns > old for file, old in zip(objects, before, strict=True)
        ] == [
            1,
            0,
        ]
