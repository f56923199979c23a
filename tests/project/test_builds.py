"""Builds with launchers, precompiled headers and warnings that are errors."""

import os

import pytest

from tests.project.support import SIGN, add_mutants, covered, examined, write_project
from vfit.runners.project.build_script import steps_of
from vfit.runners.project.flags import Call, units_of
from vfit.runners.project.workspace import open_workspace
from vfit.sandbox.sandbox import Sandbox
from vfit.tasks.edit import Edit
from vfit.tasks.project import read_project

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


UNSAFE_IN_PARALLEL = {
    "a missing header": ({}, "echo '#define N 2' >n.h", "$(CC) a.c -o t"),
    "an old header": ({"n.h": "#define N 1\n"}, "echo '#define N 2' >n.h", "$(CC) a.c -o t"),
    "old data": ({"n": "1", "n.h": ""}, "echo 2 >n", "$(CC) -DN=`cat n` a.c -o t"),
}


@pytest.mark.parametrize("hazard", UNSAFE_IN_PARALLEL)
def test_a_makefile_that_counts_on_the_order_of_its_goals(hazard, tmp_path, machine):
    files, first, second = UNSAFE_IN_PARALLEL[hazard]
    # In parallel, the first job waits for the second.
    waits = "case '$(MAKEFLAGS)' in *-j*) until [ -f done ]; do sleep 0.02; done; esac"
    makefile = f"all: first second\nfirst:\n\t{waits}; {first}\n"
    makefile += f"second:\n\t{second}; status=$$?; touch done; exit $$status\n"
    files = files | {"Makefile": makefile, "a.c": '#include "n.h"\nint main(void) { return N; }\n'}
    write_project(tmp_path, files, sources="a.c", build="make", tests={"commands": "./t"})
    sandbox = Sandbox(machine.sandbox.enforcement, cores=2)
    with open_workspace(read_project(tmp_path / "vfit.yml"), sandbox) as workspace:
        assert workspace.sh("./t").status == 2


def test_a_safe_makefile_is_built_once_in_parallel_and_tells_what_it_read(tmp_path, machine):
    files = {"a.c": '#include "a.h"\n', "a.h": SIGN, "unread.h": "", "b.c": f"int sign(int);{MAIN}"}
    files["Makefile"] = "t: b.o liba.a\n\t$(CC) -o t b.o -L. -la\n\techo $(MAKEFLAGS) >flags\n"
    files["Makefile"] += "liba.a: a.o\n\tar rc $@ a.o && ranlib $@\n"
    build = "mkdir out && cd out && cp ../[abM]* . && make"
    write_project(tmp_path, files, sources="*.[ch]", build=build, tests={"commands": "out/t"})
    sandbox = Sandbox(machine.sandbox.enforcement, cores=2)
    with open_workspace(read_project(tmp_path / "vfit.yml"), sandbox) as workspace:
        assert "-j2" in (workspace.root / "out/flags").read_text()
        assert workspace.sources_read() == {"a.c", "a.h", "b.c"}


@pytest.mark.parametrize(
    ("script", "configuring"),
    [
        ("cmake -B b -DA=1 && cmake --build b", "cmake -B b -DA=1"),
        ("test -f Makefile || ./configure\nmake\nmake check", "test -f Makefile || ./configure"),
        ("(cd a; ./configure) &&\n  make -C a", "(cd a; ./configure)"),
        ("make && make t", ""),
        ("(cd a && make)", ""),
        ("export A=1; make", ""),
        ("A=1\nmake $A", ""),
        ("for a in 1 2; do ./x; make; done", ""),
        ("sh -c './x && make all'", ""),
        ("./x ||\nmake", ""),
    ],
)
def test_the_commands_that_configure(script, configuring):
    assert steps_of(script).configuring == configuring
