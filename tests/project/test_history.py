"""Real bugs from a history that the tests make themselves."""

import json
import random
import shutil

import pytest
import yaml

from tests.support import contents, run, vfit, vfit_json
from vfit import api
from vfit.sources.history.minimize import minimized

HEADER = "#define LIMIT 100\nint clamp(int x);\nint days(int month);\n"
LIBRARY = """#include "calc.h"

int clamp(int x) {
  int result = x;
  if (x > LIMIT)
    result = LIMIT;
  return result;
}

int days(int month) {
  int count = 31;
  if (month == 4)
    count = 30;
  return count;
}
"""
RUNNER = """#include <stdio.h>
#include "calc.h"
int main(int n, char **v) {
  char function;
  int x, expected;
  fscanf(fopen(v[1], "r"), "%c %d %d", &function, &x, &expected);
  return (function == 'c' ? clamp(x) : days(x)) != expected;
}
"""
DESCRIPTION = {
    "sources": ["src/*.c", "src/*.h"],
    "build": "$CC -Isrc src/*.c tests/run.c -o check",
    "tests": {"files": "tests/*.case", "run": "./check {test}"},
}


def git(folder, *arguments):
    identity = ("-c", "user.name=vfit", "-c", "user.email=vfit@example.org")
    return run("git", "-C", folder, *identity, *arguments).strip()


class History:
    def __init__(self, folder):
        self.folder, self.commits = folder, {}
        run("git", "init", "-q", folder)

    def commit(self, subject, files=(), *changes):
        """`changes` are triples of a file, its old text and the new one."""
        for name, text in dict(files).items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_text(text)
        for name, old, new in changes:
            text = (self.folder / name).read_text()
            assert old in text
            (self.folder / name).write_text(text.replace(old, new))
        git(self.folder, "add", ".")
        git(self.folder, "commit", "-qm", subject)
        self.commits[subject] = git(self.folder, "rev-parse", "HEAD")

    def name(self, subject):
        return f"calc-{self.commits[subject][:10]}"


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    made, code = History(tmp_path_factory.mktemp("history") / "calc"), "src/calc.c"
    cases = {"tests/small.case": "c 5 5", "tests/may.case": "d 5 31", "tests/never.case": "c 1 2"}
    made.commit("Start", {code: LIBRARY, "src/calc.h": HEADER, "tests/run.c": RUNNER, **cases})
    made.commit(
        "Fix June, and tidy up",
        {"tests/june.case": "d 6 30"},
        (code, "month == 4", "month == 4 || month == 6"),
        (code, "    count = 30;", "    /* Also\n       in June. */ count = 30;"),
        (code, "int days", "/* Of a month,\n   counted from 1. */\nint days"),
        (code, "  int result = x;\n", ""),
        (code, "    result = LIMIT;\n  return result;", "    return LIMIT;\n  return x;"),
    )
    made.commit("Reword", {"tests/notes": ""}, (code, "Of a month", "In a month"))
    made.commit("Test nothing", {"tests/one.case": "c 1 1"}, (code, "x > LIMIT", "x >= LIMIT"))
    made.commit("Forget the test", {}, (code, "int count = 31", "int count = 30 + 1"))
    made.commit("Fix the limit", {"tests/big.case": "c 200 127"}, ("src/calc.h", "100", "127"))
    made.commit(
        "Add February",
        {"tests/february.case": "d 2 28"},
        ("src/calc.h", "int days", "int february(void);\nint days"),
        (code, "/* In", "int february(void) {\n  return 28;\n}\n\n/* In"),
        (code, "  return count;", "  if (month == 2)\n    count = february();\n  return count;"),
    )
    git(made.folder, "mv", code, "src/moved.c")
    made.commit("Move", {"tests/MoreTest.c": ""}, ("src/moved.c", "return 28;", "return 27 + 1;"))
    description = made.folder.parent / "calc.yml"
    old = {"commits": made.commits["Reword"], "timeout": 7}
    description.write_text(yaml.dump(DESCRIPTION | {"history": [old]}))
    (made.folder / "src/moved.c").write_text("work in progress")
    return made


def import_git(history, tree, *options, folder=None, **keywords):
    project = ("--project", history.folder.parent / "calc.yml")
    return vfit(
        "import", "git", folder or history.folder, "--out", tree, *project, *options, **keywords
    )


@pytest.fixture(scope="module")
def tree(history):
    before = contents(history.folder)
    import_git(history, history.folder.parent / "tree")
    assert contents(history.folder) == before
    return history.folder.parent / "tree"


def faulty_lines(task):
    texts = task.texts()
    places = map(task.file_and_line, task.fault.truth.lines)
    return [texts[file].splitlines()[line - 1].strip().decode() for file, line in places]


def test_each_commit_ends_as_a_task_or_with_a_reason(history, tree):
    found = {
        task.name.removesuffix("_REAL_1"): (
            faulty_lines(task),
            [test.name for test in task.tests() if test.fails],
            list(task.fault.labels),
        )
        for task in api.load_tree(tree)
    }
    assert found == {
        history.name("Fix June, and tidy up"): (["if (month == 4)"], ["tests/june.case"], []),
        history.name("Fix the limit"): (["#define LIMIT 100"], ["tests/big.case"], []),
        history.name("Add February"): (
            ["if (month == 4 || month == 6)", "in June. */ count = 30;", "return count;"],
            ["tests/february.case"],
            ["new-feature"],
        ),
    }
    skipped = json.loads((tree / ".vfit/import-calc-commits.json").read_text())["skipped"]
    assert {name: record["reason"] for name, record in skipped.items()} == {
        history.name("Start"): "it has no parent in this clone",
        history.name("Reword"): "it changes only comments or layout",
        history.name("Test nothing"): "no test fails without the fix",
        history.name("Move"): "no test fails without the fix",
        history.name("Forget the test"): "it changes no test",
    }


def test_the_faulty_version_is_the_parents_with_the_new_tests(history, tree):
    [task] = api.load_tree(tree, names=[history.name("Fix June, and tidy up") + "*"])
    assert task.texts()["src/calc.c"].decode() == LIBRARY
    assert task.fault.base_task == f"calc@{history.commits['Fix June, and tidy up']}"
    assert [test.name[6:-5] for test in task.tests()] == ["june", "may", "small"]
    timeouts = [yaml.safe_load(file.read_text())["timeout"] for file in tree.glob("projects/*.yml")]
    assert sorted(timeouts) == [7, 10, 10]


def test_the_tasks_work_from_another_clone_and_from_an_archive(history, tree, tmp_path):
    git(tmp_path, "clone", "-q", "--bare", history.folder, "elsewhere/calc")
    copy = shutil.copytree(tree, tmp_path / "copy", ignore=shutil.ignore_patterns("logs"))
    assert "set it to where the project is now" in vfit("validate", copy, status=1)
    import_git(history, copy, folder=tmp_path / "elsewhere/calc")
    assert "3 tasks checked and replayed: all valid" in vfit("validate", copy, "--replay")
    vfit("export", copy, "--out", tmp_path / "whole.zip")
    shutil.rmtree(tmp_path / "elsewhere")
    shutil.unpack_archive(tmp_path / "whole.zip", tmp_path / "sent")
    scores = vfit_json("evaluate", tmp_path / "sent/vfit-tasks", "--out", tmp_path / "report")
    assert scores["unobserved"] == [] and scores["localizers"]["muse"]["line"]["tasks"] == 2


def test_a_blind_copy_names_no_commit(history, tree, tmp_path):
    vfit("stage", tree, "--out", tmp_path / "blind")
    files = contents(tmp_path / "blind/programs")
    everything = b"".join([*map(str.encode, files), *files.values()])
    assert files and not any(
        commit[:10].encode() in everything for commit in history.commits.values()
    )


def test_the_likeliest_tasks_and_named_commits(history, tmp_path):
    import_git(history, tmp_path / "one", "--max-tasks", 1, "--range", "HEAD~4..HEAD~1")
    assert [task.name for task in api.load_tree(tmp_path / "one")] == [
        history.name("Fix the limit") + "_REAL_1"
    ]
    output = import_git(history, tmp_path / "none", "--commit", "HEAD~3", status=1)
    assert "1 skipped: no test fails without the fix" in output
    assert "has no commit gone" in import_git(history, tmp_path / "x", "--commit=gone", status=2)
    assert "does not apply" in import_git(history, tmp_path / "x", "--exact-output", status=2)


def test_bugscpp(history, tmp_path):
    folder, commit = tmp_path / "bugscpp/taxonomy/calc", history.commits["Start"]
    patch = "From {}\nSubject: x\n\ndiff --git a/src/calc.c b/src/calc.c\n--- a/src/calc.c\n"
    patch += "+++ b/src/calc.c\n@@ -10,3 +10,3 @@\n int days(int month) {{\n-  int count = {};\n"
    patch += "+  int count = {};\n   if (month == 4)\n-- \n2.25.1\n\n"
    defects = [{"id": 1, "hash": commit}, {"id": 2, "hash": commit}, {"id": 3, "hash": "0" * 40}]
    files = {"meta.json": json.dumps({"defects": defects})}
    for n in 1, 2, 3:
        files[f"patch/000{n}-common.patch"] = patch.format(n, 31, "31 + 0")
        files[f"patch/000{n}-buggy.patch"] = patch.format(n, "31 + 0", 32)
        files[f"extra/000{n}/tests/july.case"] = "d 7 31"
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    options = ("--repository", history.folder, "--project", history.folder.parent / "calc.yml")
    output = vfit("import", "bugscpp", tmp_path, "--name=calc", *options, "--out", tmp_path / "t")
    assert "the same program as calc/0001" in output and "lacks its commit" in output
    [task] = api.load_tree(tmp_path / "t")
    assert faulty_lines(task) == ["int count = 32;"]
    assert [test.name for test in task.tests() if test.fails] == [
        "tests/july.case",
        "tests/may.case",
    ]


def test_a_bug_of_both_importers_counts_once(history, tree, tmp_path):
    commit, folder = history.commits["Fix the limit"], tmp_path / "bugscpp/taxonomy/calc"
    (folder / "patch").mkdir(parents=True)
    (folder / "meta.json").write_text(json.dumps({"defects": [{"id": 1, "hash": commit}]}))
    (folder / "patch/0001-buggy.patch").write_text(
        git(history.folder, "diff", commit, f"{commit}^", "src") + "\n"
    )
    options = ("--repository", history.folder, "--project", history.folder.parent / "calc.yml")
    command = ("import", "bugscpp", tmp_path, "--name=calc", *options, "--out")
    skipped = "1 skipped: the tree has its bug from another import"
    assert skipped in vfit(*command, shutil.copytree(tree, tmp_path / "git"), status=1)
    vfit(*command, tmp_path / "defects")
    assert skipped in import_git(history, tmp_path / "defects", "--commit", commit, status=1)
    assert [task.name for task in api.load_tree(tmp_path / "defects")] == ["calc-0001_REAL_1"]


def test_delta_debugging_leaves_nothing_that_can_go():
    generator = random.Random(2)
    for _ in range(200):
        items = tuple(range(generator.randrange(1, 12)))
        needed = set(generator.sample(items, generator.randrange(1, len(items) + 1)))
        spare = generator.sample(sorted(set(items) - needed), len(items) - len(needed))
        pairs = list(zip(spare[::2], spare[1::2], strict=False))

        def suffices(part, needed=needed, pairs=pairs):
            builds = all((one in part) == (other in part) for one, other in pairs)
            return needed <= set(part) if builds else None

        assert set(minimized(items, suffices)) == needed
