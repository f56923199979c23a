"""Which files of a project its build and tests read."""

from tests.project.support import SIGN, write_project
from vfit.runners.project.build import open_build
from vfit.runners.project.watches import ReadWatch
from vfit.tasks.project import read_project

FILES = {
    "sign.c": SIGN,
    "large.h": "/* Clang maps a large file into memory. */\n" * 2000,
    "empty.h": "",
    "main.c": '#include "large.h"\n#include "empty.h"\nint sign(int);\n'
    "int main(void) { return sign(0); }\n",
    "Makefile": "run: main.c sign.c NEWS\n\tcc -o run main.c sign.c\n",
    "check.sh": "./run && cat cases/one.txt >> test.log && cat test.log\n",
    "cases/one.txt": "1\n",
    "cases/unused.txt": "2\n",
    "NEWS": "The build needs this file to exist.\n",
    "run": "A program of an earlier build.\n",
    "test.log": "An earlier run.\n",
}


def test_only_what_the_build_and_tests_read_counts(tmp_path, machine):
    described = {"sources": ["sign.c"], "build": "make", "tests": {"commands": ["sh check.sh"]}}
    project = read_project(write_project(tmp_path, FILES, **described) / "vfit.yml")
    with open_build(project, machine.sandbox, watches_reads=True) as build:
        assert all(build.run(case).passed for case in build.cases.values())
        read = build.workspace.files_read()
    assert read == {*FILES} - {"cases/unused.txt", "NEWS", "run", "test.log"}


def test_more_reads_than_the_kernel_queues_are_all_seen(tmp_path):
    names = [str(number) for number in range(9000)]
    for name in names:
        (tmp_path / name).touch()
    watch = ReadWatch(tmp_path, names)
    for name in names[1:]:
        (tmp_path / name).read_bytes()
    assert watch.finish() == set(names[1:])
