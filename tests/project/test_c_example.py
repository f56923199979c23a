"""The C example through generate, evaluate, score and localize."""

import re
import shutil
import subprocess

import pytest
import yaml

from perf.project_matrix import probe, rebuild
from tests.support import ROOT, contents, run, vfit, vfit_json
from vfit import api
from vfit.cli.progress import GenerationProgress
from vfit.pipeline.run import make_tasks
from vfit.runners.project import runner
from vfit.sources.projects import judge
from vfit.sources.projects.source import ProjectSource
from vfit.store.validation import validate
from vfit.syntax.music import MUSIC
from vfit.tasks.project import read_project
from vfit.workers.local import LocalWorkers

EXAMPLE = ROOT / "examples/intervals"


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    before, out = contents(EXAMPLE), tmp_path_factory.mktemp("intervals") / "tree"
    assert "Kept 4 tasks" in vfit("generate", EXAMPLE, "--out", out, "--max-tasks", 4)
    assert contents(EXAMPLE) == before
    return out


def test_the_real_mix_has_mostly_missing_code_and_tasks_that_replay(tmp_path):
    vfit("generate", EXAMPLE, "--out", tmp_path, "--real-mix", "--max-tasks", 12)
    tasks = api.load_tree(tmp_path)
    types = [task.fault.type for task in tasks]
    assert sum(name.startswith("M") for name in types) >= 7 and {"MLPL", "WEXP"} & set(types)
    assert "3 tasks checked and replayed: all valid" in vfit(
        "validate", tmp_path, "--replay", "--sample", 3
    )


def test_each_task_is_a_diff_whose_tests_end_as_recorded_in_a_plain_build(tree, tmp_path):
    assert not list(tree.rglob("*.c"))
    tasks = api.load_tree(tree)
    assert all(re.fullmatch(r"intervals_[A-Z]+_\d{6,}", task.name) for task in tasks)
    for task in tasks:
        assert task.fault.evidence.confirmed_by == ["tests"]
        copy = shutil.copytree(EXAMPLE, tmp_path / task.name)
        run("patch", "-p1", "-i", task.path.with_suffix(".diff"), cwd=copy)
        run("make", "CC=clang", "CFLAGS=-ftrivial-auto-var-init=pattern", cwd=copy)
        command = ["prlimit", "--cpu=1", "--core=0", copy / "test_intervals"]
        fails = [
            subprocess.run([*command, t.name], capture_output=True).returncode != 0
            for t in task.tests()
        ]
        assert fails == [test.fails for test in task.tests()] and len(set(fails)) == 2


def test_the_tasks_do_not_depend_on_how_many_share_a_build(tree, tmp_path, monkeypatch):
    monkeypatch.setattr(judge, "BUGS_PER_BUILD", 2)
    monkeypatch.setattr(runner, "BUGS_PER_BUILD", 3)
    source = ProjectSource([EXAMPLE], tmp_path / "tree", max_tasks=4)
    make_tasks(source, tmp_path / "tree", LocalWorkers(2), GenerationProgress(1), share_after=0)
    assert contents(tmp_path / "tree") == contents(tree)
    assert [task.problem for task in validate(tree, True, 1)] == [None] * 4


def test_evaluate_and_score_agree(tree, tmp_path):
    options = "--out", tmp_path, "--write-rankings", "--line-ratio=0.3", "--probes-per-line=1"
    evaluated = vfit_json("evaluate", tree, *options)
    assert evaluated["unobserved"] == [] and len(evaluated["localizers"]) == 15
    assert (
        next((tmp_path / "rankings/muse").iterdir())
        .read_text()
        .startswith("file,line,score\nintervals.c,")
    )
    scored = vfit_json("score", tree, "--rankings", tmp_path / "rankings/muse")
    assert scored["localizers"]["muse"]["breakdown"] == evaluated["localizers"]["muse"]["breakdown"]
    assert "needs a property that a verifier can check" in vfit("find-fixes", tree, status=2)


def test_a_changed_project_is_refused(tree, tmp_path):
    copy, project = (
        shutil.copytree(tree, tmp_path / "moved/tree"),
        shutil.copytree(EXAMPLE, tmp_path / "p"),
    )
    pointer = copy / "projects/intervals.yml"
    assert "set it to where the project is now" in vfit("validate", copy, status=1)
    pointer.write_text(yaml.dump({**yaml.safe_load(pointer.read_text()), "root": "../../../p"}))
    assert "all valid" in vfit("validate", copy)
    (project / "intervals.c").write_text("\n" + (project / "intervals.c").read_text())
    assert "intervals.c: is not as it was" in vfit("validate", copy, status=1)


def test_switched_probes_end_as_rebuilt_ones_do(machine):
    probed = probe(project := read_project(EXAMPLE / "vfit.yml"), 24, machine)
    assert len(probed.passes) == 24
    assert rebuild(project, probed, list(probed.passes)[::6], machine).differing == []


def broken(tmp_path, old, new):
    project = shutil.copytree(EXAMPLE, tmp_path / "project")
    (project / "intervals.c").write_text((EXAMPLE / "intervals.c").read_text().replace(old, new))
    return project


def test_localize_ranks_functions_and_lines_and_writes_the_view(tmp_path):
    project = broken(tmp_path, "range->last = value - 1;", "range->last = value; /* <b> */")
    output = vfit("localize", project, "--localizer", "ochiai", cwd=tmp_path)
    assert "Fails: split, at test_intervals.c:32" in output
    assert re.search(r"\n +1 +1 +intervals.c:intervals_remove", output), output
    assert re.search(r"1-2 +1 +intervals.c:61 +range->last = value;", output)
    assert "/* <b> */" not in (tmp_path / "vfit-localize.html").read_text()
    assert "these tests fail: split" in vfit(
        "generate", project, "--out", tmp_path / "tree", status=2
    )


def test_the_stack_is_taken_where_a_test_crashes(tmp_path):
    project = broken(tmp_path, "  set->count--;", "  set = 0; set->count--;")
    ranking = vfit("localize", project, "--localizer", "stacktrace", "--csv")
    assert (
        "file,line,score\nintervals.c,12,1.0\nintervals.c,42,0.5\nintervals.c,54,0.5\n" in ranking
    )


def test_a_case_study_with_the_operators_of_music(tmp_path):
    """Two further injected bugs stand in for the real ones."""
    for name, options in ("own", ["--music", "--max-tasks=4"]), ("other", ["--max-tasks=2"]):
        vfit("generate", EXAMPLE, "--out", tmp_path / name, *options)
    tasks = api.load_tree(tmp_path / "own")
    assert {task.fault.made_by for task in tasks} == {"probe-operators"}
    assert {task.fault.type for task in tasks} <= {n.replace("-", "").upper() for n in MUSIC}
    options = "--music", "--repeats=1", "--folds=2", "--folds-by=fault", "--out", tmp_path / "out"
    tables = vfit_json("study", "case", tmp_path / "own", tmp_path / "other", *options)["tables"]
    assert [(row["dataset"], row["tasks"]) for row in tables["subjects"]] == [
        ("own", 4),
        ("other", 2),
    ]
    failing = sum(test.fails for task in tasks for test in task.tests())
    assert tables["subjects"][0]["failing"] == failing / 4
    assert all(tables["cost"][0][f"{part}_seconds"] > 0 for part in ("build", "test", "wall"))
    assert [(row["ranker"], row["tasks"]) for row in tables["real-line"]] == [
        *[("own model", 2), ("shipped model", 2), ("ochiai", 2)]
    ]
    assert "Real bugs, line level" in (tmp_path / "out/case.svg").read_text()
