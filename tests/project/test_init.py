"""`vfit init` on each build system. A draft must work as it is."""

import pytest
import yaml

from tests.project.support import SIGN, write_project
from tests.support import vfit
from vfit import api
from vfit.runners.project.drafting.build_systems import missing_packages

TEST = "int sign(int);\nint main(void) { return sign(%d) != %d; }\n"
FILES = {
    "src/sign.c": SIGN,
    "src/unused.c": "int unused(void) { return 0; }\n",
    "tests/test_low.c": TEST % (-2, -1),
    "tests/test_high.c": TEST % (2, 1),
}
CMAKE = "cmake_minimum_required(VERSION 3.10)\nproject(sign C)\n"
READER = """#include <stdio.h>
int sign(int);
int main(int n, char **v) {
  int x, expected;
  return fscanf(fopen(v[1], "r"), "%d %d", &x, &expected) != 2 || sign(x) != expected;
}
"""

PROJECTS = {
    "CMake, with its tests switched off": (
        {
            "CMakeLists.txt": CMAKE
            + """option(SIGN_BUILD_TESTS "" OFF)
            add_library(sign src/sign.c)
            if(SIGN_BUILD_TESTS)
              enable_testing()
              foreach(name low high)
                add_executable(${name} EXCLUDE_FROM_ALL tests/test_${name}.c)
                target_link_libraries(${name} sign)
                add_test(${name} ${name})
                add_test(${name}_slow ${CMAKE_SOURCE_DIR}/valgrind -q ./${name})
              endforeach()
            endif()""",
            "valgrind": "",
        },
        {"ctest": "vfit-build", "exclude": ["*_slow"]},
        "2 tests: 2 passing",
    ),
    "CMake with a target that runs the tests": (
        {
            "CMakeLists.txt": CMAKE
            + """add_executable(low EXCLUDE_FROM_ALL src/sign.c tests/test_low.c)
            add_custom_target(check COMMAND ./low DEPENDS low)"""
        },
        {"commands": ["cd vfit-build && ./low"]},
        "1 test: 1 passing",
    ),
    "CMake without CTest": (
        {
            "CMakeLists.txt": CMAKE + "add_executable(sign src/sign.c tests/main.c)",
            "tests/main.c": READER,
            **{f"tests/{x}.case": f"{x} {min(x, 1)}" for x in (-1, 0, 5)},
            "tests/bench.case": "1 1",
        },
        {"files": "tests/*.case", "run": "vfit-build/sign {test}", "exclude": ["tests/bench.case"]},
        "3 tests: 3 passing",
    ),
    "Meson": (
        {
            "meson.build": """project('sign', 'c')
            sign = library('sign', 'src/sign.c')
            foreach name : ['low', 'high']
              test(name, executable(name, 'tests/test_' + name + '.c', link_with: sign,
                                    build_by_default: false))
            endforeach
            sh = find_program('sh')
            test('skips', sh, args: ['-c', 'exit $STATUS'], env: ['STATUS=77'])
            test('tap', sh, args: ['-c', 'echo 1..2; echo ok; echo not ok'], protocol: 'tap')"""
        },
        {"meson": "vfit-build"},
        "4 tests: 3 passing, 1 failing",
    ),
    "Autotools": (
        {
            "configure.ac": "AC_INIT([sign], [1])\nAM_INIT_AUTOMAKE([foreign subdir-objects])\n"
            "AC_PROG_CC\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n",
            "Makefile.am": "check_PROGRAMS = both\nboth_SOURCES = src/sign.c tests/test_low.c\n"
            "TESTS = both off.sh\nTEST_EXTENSIONS = .sh\nSH_LOG_COMPILER = sh\n",
            "off.sh": "exit 77\n",
        },
        {"automake": "."},
        "1 test: 1 passing",
    ),
    "Make, recursive": (
        {
            "Makefile": "libsign.a: src/sign.o\n\t$(AR) rc $@ $^\n"
            "check: libsign.a\n\t@echo Checking\n\t$(MAKE) -C tests\n",
            "tests/Makefile": "all: test_low test_high\n"
            "\t./test_low >out\n\tcmp out out\n\t@echo b && ./test_high\n"
            "test_%: test_%.c ../libsign.a\n\t$(CC) $^ -o $@\n",
        },
        {
            "commands": [
                "(cd tests && ./test_low >out) && cd tests && cmp out out",
                "cd tests && echo b && ./test_high",
            ]
        },
        "2 tests: 2 passing",
    ),
    "Make in a subfolder, with tests that no name gives away": (
        {
            "unix/Makefile": "all: libsign.a\nlibsign.a: ../src/sign.o\n\t$(AR) rc $@ $^\n"
            "check: try\n\t./try\n"
            "try: ../api/main.c ../api/help.c libsign.a\n\t$(CC) $^ -o $@\n",
            "api/main.c": "int wrong(void); int main(void) { return wrong(); }",
            "api/help.c": "int sign(int); int wrong(void) { return sign(2) != 1; }",
        },
        {"commands": ["cd unix && ./try"]},
        "1 test: 1 passing",
    ),
    "Make, which builds a failing test as it runs it": (
        {
            "Makefile": "test:\n\t$(CC) src/sign.c \\\n tests/test_low.c -o t\n\t./t\n",
            "tests/test_low.c": TEST % (-2, 0),
        },
        {"commands": ["./t"]},
        "1 test: 0 passing, 1 failing",
    ),
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.mark.parametrize("name", PROJECTS)
def test_the_draft_builds_and_runs_the_suite(tmp_path, name):
    files, tests, found = PROJECTS[name]
    before = set(write(tmp_path, FILES | files).rglob("*"))
    output = "\n".join(api.init(tmp_path))
    assert f"It has {found}" in output and "does not read them: src/unused.c" in output, output
    assert "Each line that Clang's own coverage says they run is ranked" in output
    draft = yaml.safe_load((tmp_path / "vfit.yml").read_text())
    assert (draft["sources"], draft["tests"]) == (["src/sign.c"], tests)
    assert set(tmp_path.rglob("*")) == before | {tmp_path / "vfit.yml"}


def test_what_a_program_or_a_library_of_the_project_links_is_a_source(tmp_path):
    files = {
        "Makefile": "all: tool libsign.a try runtests\ntool: tool.o check_input.o\n"
        "libsign.a: sign.o\n\t$(AR) rc $@ $^\ntry: try.c sign.c libsign.a\n"
        "check: all\n\t./try\n\t./tool 1\n\t./runtests --quiet\n",
        "runtests.c": "int main(void) { return 0; }",
        "sign.c": SIGN,
        "try.c": "int sign(int); int main(void) { return sign(2) != 1; }",
        "tool.c": '#include "check_input.h"\nint main(int n, char **v) { return is_bad(n); }',
        "check_input.h": "int is_bad(int);",
        "check_input.c": "int is_bad(int n) { return n != 2; }",
    }
    api.init(write(tmp_path, files))
    sources = yaml.safe_load((tmp_path / "vfit.yml").read_text())["sources"]
    assert sources == ["check_input.c", "check_input.h", "sign.c", "tool.c"]


def test_a_header_only_library_with_tap(tmp_path):
    test = r"""#include <stdio.h>
#include "sign.h"
int main(void) {
  puts("1..2");
  puts(sign(-1) == -1 ? "ok" : "not ok");
  puts(sign(1) == 1 ? "ok" : "not ok");
}"""
    files = {"include/sign.h": f"static {SIGN}", "include/api.h": "int f(void);", "test/t.c": test}
    output = "\n".join(api.init(write(tmp_path, files)))
    assert "2 tests: 2 passing" in output and "3 of 3 ranked lines in 1 source file" in output


def test_a_variable_that_only_the_build_needs_is_described(tmp_path, monkeypatch):
    makefile = "t: src/sign.c tests/test_low.c\n\t$(CC) $^ -o $@ -std=$(DIALECT) # $(IDLE)\n"
    write(tmp_path, FILES | {"Makefile": f"{makefile}check: t\n\t./t\n# Such as c99\n"})
    monkeypatch.setenv("DIALECT", "c99")
    monkeypatch.setenv("IDLE", "1")
    assert "It has 1 test: 1 passing, 0 failing." in api.init(tmp_path)
    assert yaml.safe_load((tmp_path / "vfit.yml").read_text())["environment"] == {"DIALECT": "c99"}


def test_a_project_that_does_not_build_gets_a_draft_and_the_errors(tmp_path):
    names = ("src/build_tree.c", "latest/a.c", "tests/a.c", "src/a_test.c")
    files = dict.fromkeys(names, "#include <absent/it.h>") | {"Makefile": "all: latest/a.o"}
    output = vfit("init", write(tmp_path, files))
    assert "left out as tests or the like: src/a_test.c, tests/a.c" in output
    assert "latest/a.c:1:10: fatal error" in output and "The build lacks absent" in output
    draft = yaml.safe_load((tmp_path / "vfit.yml").read_text())
    assert draft["sources"] == ["latest/a.c", "src/build_tree.c"] and "tests" not in draft


def test_a_missing_library_or_tool_is_named_with_its_package():
    output = "/usr/bin/ld: cannot find -lgtest\n-- Could NOT find CMocka\nsh: 1: meson: not found\n"
    assert list(missing_packages(output)) == [
        "The build lacks gtest; try the package libgtest-dev.",
        "The build lacks CMocka; try the package libcmocka-dev.",
        "The build lacks meson; try the package meson.",
    ]


def test_check_names_the_lines_that_run_and_are_not_ranked(tmp_path):
    code = """#define TWICE(x) \\
  (2 * (x))
#define RUN(block) do { block } while (0)
__attribute__((nodebug)) int half(int x) {
  return x / 2;
}
int pick(int x) { // a comment
  struct Local {
    static int one() { return 1; }
  };
  switch (x) {
  case 1:
  default: {
    x = TWICE(x) +
        half(x);
  }
  }
  try {
    throw x;
  } catch (int) {
    RUN(
      x += Local::one();
      return x;
    );
  }
}
"""
    files = {"pick.cpp": code, "main.cpp": "int pick(int); int main() { return pick(2) != 6; }"}
    build = "$CXX pick.cpp main.cpp -o check"
    write_project(tmp_path, files, sources="pick.cpp", build=build, tests={"commands": "./check"})
    assert "These are not ranked: pick.cpp:5\n" in vfit("init", "--check", tmp_path)


def test_macros_of_several_statements_hide_no_line(tmp_path):
    code = """#include <stdlib.h>
#define CHECKED(x) abs(x); if (x)
#define EACH(n) int i; for (i = 0; i < n; i++)
#define BODY(x) int r; r = x; return r
int same(int x) {
  BODY(x);
}
int sum(int n) {
  int total = 0;
  CHECKED(n) {
    total = 1;
  }
  EACH(n) {
    total += same(i);
  }
  return total;
}
"""
    files = {"sum.c": code, "main.c": "int sum(int); int main(void) { return sum(3) != 4; }"}
    build = "$CC sum.c main.c -o check"
    write_project(tmp_path, files, sources="sum.c", build=build, tests={"commands": "./check"})
    output = "\n".join(api.init(tmp_path, check=True))
    assert "1 passing" in output and "7 of 7 ranked lines" in output and "with marks" not in output
    assert "Each line that Clang's own coverage says they run is ranked" in output
