"""A localizer that builds a blind copy can use gcov, however a test ends."""

import json
import re

import pytest

from tests.project.support import write_project
from tests.support import ENVIRONMENT, run
from vfit import api
from vfit.runners.standalone.files import program_harness, project_harness
from vfit.tasks.documents import write_files
from vfit.tasks.project import read_project
from vfit.tasks.source import DataModel, Source
from vfit.tasks.suite import StdioTest

ENDINGS = """\
#include <stdio.h>
#include <stdlib.h>
int down(int n) { return down(n + 1) + 1; }
int main(void) {
  int how = getchar();
  if (how == 'a')
    abort();
  if (how == 's')
    *(volatile int *)0 = 1;
  return how == 'o' ? down(0) : 0;
}
"""
WITH_COVERAGE = ENVIRONMENT | {"CFLAGS": "--coverage"}


def lines_run(folder):
    """The lines with a count, by gcov."""
    [counts] = folder.rglob("*.gcda")
    tool = run("clang", "-print-prog-name=llvm-cov").strip()
    listing = run(tool, "gcov", "--stdout", counts, cwd=folder)
    counts.unlink()
    return set(map(int, re.findall(r"(?m)^ *\d+\*?: *(\d+):", listing)))


def test_a_failed_assertion(abs_tree, tmp_path):
    api.stage(api.load_tree(abs_tree)[:1], tmp_path / "blind", coverage=True)
    [task] = (tmp_path / "blind/programs").iterdir()
    tests = json.loads((task / "tests.json").read_text())["tests"]
    number = 1 + [test["outcome"] for test in tests].index("fail")
    assert f"{number} fail" in run("./run-tests", number, cwd=task, env=WITH_COVERAGE, status=1)
    lines = [
        int(row.rpartition(":")[2])
        for row in (task / "coverage/spectra.csv").read_text().split()[1:]
    ]
    row = (task / "coverage/matrix.txt").read_text().splitlines()[number - 1].split()
    covered = {line for line, cell in zip(lines, row, strict=False) if cell == "1"}
    assert row[-1] == "-" and covered and covered <= lines_run(task)
    assert (task / f"failures/{number}.txt").exists()


@pytest.mark.parametrize(("how", "line"), [("a", 7), ("s", 9), ("o", 3)])
def test_a_crash_of_a_single_program(tmp_path, how, line):
    test = StdioTest(name="t", stdin=how.encode(), stdout=b"", fails=True, max_steps=1)
    files = program_harness("program.c", Source(ENDINGS.encode(), DataModel.LP64), [test])
    suite = json.dumps({"tests": [{"stdin": how, "stdout": ""}]})
    write_files(
        tmp_path, {**files, "program.c": ENDINGS.encode(), "tests.json": suite.encode()}.items()
    )
    assert "1 fail" in run("./run-tests", cwd=tmp_path, env=WITH_COVERAGE, status=1)
    assert line in lines_run(tmp_path)


def test_a_crash_in_a_project(tmp_path):
    described = {
        "sources": "a.cpp",
        "build": "$CXX a.cpp -o a",
        "tests": {"commands": "echo a | ./a"},
    }
    folder = write_project(tmp_path / "project", {"a.cpp": ENDINGS}, **described)
    write_files(tmp_path, project_harness(read_project(folder / "vfit.yml"), "project").items())
    run("./run-tests", cwd=tmp_path, env=WITH_COVERAGE, status=1)
    assert 7 in lines_run(folder)
