"""Projects and tests that cannot be relied on."""

import pytest
import yaml

from tests.support import run, vfit
from vfit import api

PROGRAM = """#include <stdio.h>
#include <string.h>
#include <unistd.h>
#define MARK "../../tools/mark" /* the one folder that is not restored */
int twice(int x);
int main(int argc, char **argv) {
  if (argc == 1) return 0;
  if (!strcmp(argv[1], "flaky")) return remove(MARK) && fopen(MARK, "w");
  if (!strcmp(argv[1], "sleeps")) pause();
  while (!strcmp(argv[1], "floods")) puts("\\xff more");
  return !strcmp(argv[1], "lonely") || twice(2) != 4;
}
"""


def project(folder, names, code="int twice(int x) { return 2 * x; }", **changes):
    (folder / "main.c").write_text(PROGRAM)
    (folder / "twice.c").write_text(code)
    tests = {"list": f"printf '%s\\n' {names}", "run": "./check {test}", "all": "./check"}
    described = {
        "sources": "twice.c",
        "build": "$CC main.c twice.c -o check",
        "tests": tests,
    }
    (folder / "vfit.yml").write_text(yaml.dump(described | changes))
    return folder


def test_each_kind_of_bad_test_is_named(tmp_path):
    output = vfit("localize", project(tmp_path, "fine flaky lonely '$(touch x); a'"))
    assert "Flaky, and left out: flaky" in output
    assert "Fails only when run alone, and left out: lonely" in output
    assert "No test fails" in output


def test_a_hang_is_a_failure_and_a_flood_ends(tmp_path):
    tests = {"list": "echo fine; echo sleeps; echo floods", "run": "./check {test}"}
    output = vfit(
        "localize", project(tmp_path, "", tests=tests, timeout=1), "--csv", "--localizer=ochiai"
    )
    assert "Hangs: sleeps" in output and "Fails: floods" in output


def test_a_hang_in_the_sources_has_its_stack(tmp_path):
    code = "int twice(int x) {\n  int y = x;\n  while (x) {}\n  return y;\n}"
    hanging = project(tmp_path, "fine", code, timeout=1)
    output = vfit("localize", hanging, "--csv", "--localizer", "stacktrace")
    assert "Hangs: fine" in output and "file,line,score\ntwice.c,3,1.0\n" in output


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (
            {"code": "int twice(int x) { return y; }"},
            "the build fails:\nvfit:   twice.c:1:27: error: use of undeclared",
        ),
        ({"sources": "src/*.c"}, "sources: src/*.c fits no file"),
        ({"sources": "vfit.yml"}, "no program that the build links has code of vfit.yml"),
        ({"tests": {"list": "true", "run": "{test}"}}, "no test was found"),
        ({"tests": {"list": "ls", "run": "./check"}}, "tests.run"),
        ({"bulid": "make"}, "'bulid' was unexpected"),
    ],
)
def test_unusable_projects(tmp_path, changes, message):
    assert message in vfit("localize", project(tmp_path, "fine", **changes), status=2)


def test_a_built_project_keeps_its_file_names_and_lines(tmp_path):
    code = "int twice(int x) {\n  int y = x;\n  return __LINE__ + sizeof __FILE__ - 9 + y;\n}"
    (tmp_path / "Makefile").write_text("check: main.c twice.c\n\t$(CC) main.c twice.c -o check\n")
    run("make", cwd=project(tmp_path, "fine", code, build="make"))
    output = vfit("localize", tmp_path)
    assert "No test fails" in output and "left out" not in output


def test_a_bug_whose_tests_end_otherwise_in_another_build_is_dropped(tmp_path):
    """Test b stands for one that reads leftovers: with a bug, it fails in every other build."""
    code = "int twice(int x) {\n  int y = 2;\n  return x * y;\n}"
    (tmp_path / "run").write_text(
        "case $1 in a) ./check a ;; b) ./check b || [ $(($(wc -l <builds) % 2)) = 0 ] ;; esac"
    )
    tests = {"list": "printf '%s\\n' a b c", "run": "sh run {test}"}
    build = "echo >>builds; $CC main.c twice.c -o check"
    options = ("generate", project(tmp_path, "", code, tests=tests, build=build), "--out")
    assert "1 its tests end otherwise from build to build" in vfit(*options, tmp_path / "tree")
    assert not list((tmp_path / "tree").rglob("*.diff"))


def test_fault_types_are_refused_for_cpp(tmp_path):
    described = project(tmp_path, "a b", build="$CXX -w -x c++ main.c twice.c -o check")
    options = ("--out", tmp_path / "tree", "--fault-type", "MIA")
    assert "do not apply to C++" in vfit("generate", described, *options, status=2)


def test_a_test_that_fails_only_for_the_rewriting_is_no_part_of_a_task(tmp_path):
    (tmp_path / "run").write_text(
        "case $1 in lint) ! grep -q __vfit twice.c ;; a) ./check a ;; esac"
    )
    tests = {"list": "printf '%s\\n' a b lint", "run": "sh run {test}"}
    code = "int twice(int x) {\n  int y = 2;\n  return x * y;\n}"
    vfit("generate", project(tmp_path, "", code, tests=tests), "--out", tmp_path / "tree")
    [task] = api.load_tree(tmp_path / "tree")
    assert [test.name for test in task.tests()] == ["a", "b"]
