"""A task with two faults in two files, which is written down here as a maintainer would."""

import csv
import hashlib
import shutil

import pytest
import yaml

from tests.support import contents, run, vfit, vfit_json
from vfit import api

FILES = {
    "low.c": "int low(int x) {\n  if (x < 0)\n    x = 0;\n  return x;\n}\n"
    "int same(int x) {\n  return x;\n}\n",
    "high.c": '#include "limit.inc"\nint high(int x) {\n'
    "  if (x > LIMIT)\n    x = LIMIT;\n  return x;\n}\n",
}
FAULTY = {
    "low.c": FILES["low.c"].replace("    x = 0;", "    x =\n      1;"),
    "high.c": FILES["high.c"].replace("x = LIMIT", "x = 8"),
}
MAIN = """int atoi(const char *), low(int), high(int), same(int);
int main(int argc, char **argv) {
  int x = atoi(argv[1]);
  return same(high(low(x))) != (x < 0 ? 0 : x > 9 ? 9 : x);
}
"""


@pytest.fixture
def tree(tmp_path):
    for top, texts in ("a", FILES), ("b", FAULTY):
        (tmp_path / top).mkdir()
        for name, text in texts.items():
            (tmp_path / top / name).write_text(text)
    diff = run("diff", "-ru", "a", "b", cwd=tmp_path, status=1)
    (tmp_path / "a/main.c").write_text(MAIN)
    (tmp_path / "a/limit.inc").write_text("#define LIMIT 9\n")
    (folder := tmp_path / "tree/REAL/c/two/two").mkdir(parents=True)
    (tmp_path / "tree/projects").mkdir()
    tests = {"list": "echo -4; echo 3; echo 20", "run": "./check {test}"}
    project = {
        "root": "../../a",
        "sources": list(FILES),
        "build": "cc *.c -o check",
        "tests": tests,
    }
    (tmp_path / "tree/projects/two.yml").write_text(yaml.dump(project | {"name": "two"}))
    (folder / "two_REAL_1.diff").write_text(diff)
    outcomes = {"-4": "fail", "3": "pass", "20": "fail"}
    rows = [f'{{"name": "{n}", "outcome": "{o}", "max_steps": 999}}' for n, o in outcomes.items()]
    (folder / "two_REAL_1.tests.json").write_text(
        f'{{"format_version": 1, "tests": [{",".join(rows)}]}}'
    )
    lines = {"high.c": [4], "low.c": [3, 4]}
    sources = {
        name: {
            "lines": FAULTY[name].count("\n"),
            "sha256": hashlib.sha256(text.encode()).hexdigest(),
        }
        for name, text in FILES.items()
    }
    fault = {
        "format_version": 2,
        "kind": "project",
        "made_by": "people",
        "type": "REAL",
        "category": "two",
        "function": "high.c:high",
        "lines": lines,
        "faults": [
            {"type": "WVAV", "made_by": "people", "lines": {n: list(own)}}
            for n, own in lines.items()
        ],
        "omission": False,
        "base": {"task": "two/high.c", "sha256": "0" * 64},
        "license": "Apache-2.0",
        "evidence": {"confirmed_by": ["tests"], "tools": {}},
        "labels": [],
        "elements": {
            "high.c": {"high.c:high": [3, 4, 5]},
            "low.c": {"low.c:low": [2, [3, 4], 5], "low.c:same": [8]},
        },
    }
    task = {
        "format_version": "2.0",
        "diff_file": "two_REAL_1.diff",
        "tests_file": "two_REAL_1.tests.json",
        "project": {
            "file": "../../../../projects/two.yml",
            "changed": list(lines),
            "sources": sources,
        },
        "fault": fault,
    }
    (folder / "two_REAL_1.yml").write_text(yaml.dump(task))
    return tmp_path / "tree"


def test_it_is_migrated_validated_observed_and_ranked(tree, tmp_path):
    [stored] = api.load_tree(tree)
    coverage = api.LOCALIZERS["ochiai"](api.observe(stored))
    assert api.score(stored, coverage).line.total == 7
    vfit("migrate", tree)
    assert "all valid" in vfit("validate", tree, "--replay")
    [task] = api.load_tree(tree)
    assert len(task.fault.truth.elements) == 7 + 3  # the signatures
    ochiai = api.LOCALIZERS["ochiai"](api.observe(task))
    assert ochiai[task.place("low.c", 8)] == pytest.approx(2 / 6**0.5)
    assert (
        ochiai[task.place("low.c", 3)] == ochiai[task.place("high.c", 4)] == pytest.approx(0.5**0.5)
    )
    ranking = {task.place("low.c", 4): 3, task.place("low.c", 8): 2, task.place("high.c", 4): 1}
    api.write_ranking(tmp_path / "tool", task, ranking)
    scores = vfit_json("score", tree, "--rankings", tmp_path / "tool", "--out", tmp_path / "out")
    assert scores["localizers"]["tool"]["mean_last_rank"] == 3
    [row] = csv.DictReader((tmp_path / "out/tasks.csv").open())
    assert (float(row["line_worst"]), float(row["last_worst"])) == (1, 3)


def test_a_blind_copy_has_no_trace_of_the_correct_code(tree, tmp_path):
    project = tmp_path / "a"
    (project / "obj").mkdir()
    run("cc", "-g", "-shared", "low.c", "-o", "obj/low.so", cwd=project)
    (project / "low.c.orig").write_text(FILES["low.c"])
    (project / "link.txt").symlink_to("high.c")
    (project / "low.c~").write_text(FILES["low.c"] + "\n")
    shutil.copytree(tree, project / "published")
    shutil.copytree(tmp_path / "b", project / ".hg")
    vfit("score", tree, "--rankings", project / "obj", "--out", project)
    vfit("stage", tree, "--out", tmp_path / "blind")
    [copy] = (tmp_path / "blind/programs").glob("*/project")
    files = {name: text.decode() for name, text in contents(copy).items()}
    assert files == FAULTY | {"main.c": MAIN, "limit.inc": "#define LIMIT 9\n"}


def test_the_cache_follows_every_file_and_keeps_each_budget(tree, tmp_path):
    def evaluate(*options):
        options += ("--cache", tmp_path / "cache")
        return vfit("evaluate", tree, "--localizer=muse", "--out", tmp_path / "out", *options)

    assert "Observed 1 task" in evaluate("--line-ratio=1", "--probes-per-line=2")
    assert "Observed 1 task" in evaluate("--line-ratio=0.1", "--probes-per-line=3")
    assert "1 came from the cache" in evaluate("--line-ratio=0.9", "--probes-per-line=1")
    (tmp_path / "a/limit.inc").write_text("#define LIMIT 2\n")
    assert "test 3 should pass, and does not" in evaluate("--line-ratio=1", "--probes-per-line=2")


def test_an_answer_cannot_be_written_into_the_project(tree, tmp_path):
    assert "lies in the project" in vfit("export", tree, "--out", tmp_path / "a/all.zip", status=2)


def test_an_archive_has_linked_folders_and_checksums_for_the_project(tree, tmp_path):
    vfit("migrate", tree)
    (tmp_path / "a/data").mkdir()
    (tmp_path / "a/data/scores.json").write_text("{}")
    (tmp_path / "a/data/up").symlink_to("..")
    vfit("export", tree, "--out", tmp_path / "all.zip")
    shutil.unpack_archive(tmp_path / "all.zip", tmp_path / "there")
    copy = tmp_path / "there/vfit-tasks/projects/two-files"
    assert (copy / "data/up/main.c").read_text() == MAIN
    (copy / "data/scores.json").write_text("[]")
    assert "manifest's checksum" in vfit("validate", copy.parent.parent, status=1)
