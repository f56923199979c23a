"""What the releases of formats 1 and 2 stored. Those releases made the fixtures."""

import json
import shutil
import subprocess
import sys

import pytest
import yaml

from tests.support import ENVIRONMENT, ROOT, contents, run, vfit, vfit_json
from vfit import api
from vfit.store import migration
from vfit.tasks.documents import key_of
from vfit.tasks.edit import Edit

FIXTURES = ROOT / "tests/fixtures"
FARE = ("--fault-type", "MVIV", "--fault-type", "MVAE", "--fault-type", "MIA")
SMALL = ("--max-failing", 2, "--max-passing", 2)
WIDENED = "fare_MVAE_3"
"""A first assignment, which MVAE of those releases did not remove."""
COMMANDS = {
    "verification": ("generate", "bases/toys/fare.c", "--verifier", "cbmc", *FARE, *SMALL),
    "stdio": ("import", "pairs", "pairs"),
    "in-project": ("generate", "project"),
    "history": ("import", "git", "repository", "--commit", "HEAD"),
}


def make_repository(folder):
    """The project with a bug and then without it. The commits have the same hashes each time."""
    repository, date = (
        shutil.copytree(folder / "project", folder / "repository"),
        "2020-01-01 0:0 Z",
    )
    environment = ENVIRONMENT | {"GIT_AUTHOR_DATE": date, "GIT_COMMITTER_DATE": date}
    git = ("git", "-C", repository, "-c", "user.name=vfit", "-c", "user.email=vfit@example.org")
    run(*git, "init", "-q")
    correct = (repository / "clamp.c").read_text()
    for text in correct.replace("result = limit", "result = 0"), correct:
        (repository / "clamp.c").write_text(text)
        run(*git, "add", "-A")
        run(*git, "commit", "-qm", "Write", env=environment)


@pytest.fixture
def first(tmp_path):
    return shutil.copytree(FIXTURES / "version1", tmp_path / "old")


@pytest.fixture
def second(tmp_path):
    for name in "bases", "pairs", "project":
        shutil.copytree(FIXTURES / "version1" / name, tmp_path / "old" / name)
    make_repository(tmp_path / "old")
    return shutil.copytree(FIXTURES / "version2", tmp_path / "old", dirs_exist_ok=True)


def faults(tree):
    paths = tree.glob("*/c/*/*/*.yml")
    return {path.stem: yaml.safe_load(path.read_text())["fault"] for path in paths}


def score_by_key(tree, key):
    """The Top-1 of rankings that name each task's first faulty line, under its blind name."""
    tasks, tool = {task.name: task for task in api.load_tree(tree)}, tree.parent / "tool"
    tool.mkdir()
    for blind, name in json.loads(key.read_text())["tasks"].items():
        if task := tasks.get(name):
            file, line = task.file_and_line(task.fault.truth.lines[0])
            row = f"file,line,score\n{file},{line},1" if task.fault.truth.files else None
            (tool / f"{blind}.csv").write_text(row or f"line,score\n{line},1\n")
    scores = vfit_json("score", tree, "--rankings", tool, "--key", key)
    return scores["localizers"]["tool"]["breakdown"]["worst"]["all"]["line"]["top1"]


def test_a_tree_of_format_1_is_refused_until_it_is_migrated(first):
    tree, before = first / "verification", contents(first / "verification")
    for command in ("validate", tree), (*COMMANDS["verification"], "--out", tree):
        assert "run 'vfit migrate'" in vfit(*command, cwd=first, status=2)
    with pytest.raises(api.InputError, match="vfit migrate"):
        api.load_tree(tree)
    assert contents(tree) == before


@pytest.mark.parametrize("kind", ["verification", "stdio", "in-project"])
def test_a_migrated_tree_is_what_a_new_run_makes(first, kind):
    assert "Migrated" in vfit("migrate", kind, cwd=first)
    assert "all valid" in vfit("validate", first / kind, "--replay")
    after = contents(first / kind)
    assert migration.migrate(first / kind, 1) == []
    vfit(*COMMANDS[kind], "--out", "new", cwd=first)
    new = faults(first / "new")
    assert faults(first / kind) == {name: new[name] for name in new.keys() - {WIDENED}}
    vfit(*COMMANDS[kind], "--out", kind, cwd=first)
    assert faults(first / kind) == new
    assert {name for name in contents(first / kind) if WIDENED not in name} == after.keys()
    assert not list(first.glob(".*"))


@pytest.mark.parametrize("is_clone", [False, True])
def test_migrating_mends_the_truth_and_keeps_fixes_and_keys(first, is_clone):
    tree = first / "verification"
    if is_clone:
        shutil.rmtree(tree / ".vfit")
    assert "Set aside fare_MIA_1: an assertion" in vfit("migrate", ".", cwd=tree)
    assert {name: fault["lines"] for name, fault in faults(tree).items()} == {
        "fare_MVAE_1": [11, 13],
        "fare_MVAE_2": [12, 15],
        "fare_MVIV_1": [10],
        "fare_MVIV_2": [21],
    }
    assert list(tree.glob(".vfit/set-aside/*/MIA/c/toys/fare/fare_MIA_1.c"))
    fixes = [
        json.loads(path.read_text())["fixes"] for path in sorted(tree.glob("*/c/*/*/*.fixes*"))
    ]
    assert [(fix["origin"], fix["lines"]) for [fix] in fixes] == [
        ("contributed", [15]),
        ("contributed", [12]),
    ]
    key = json.loads((first / "key.json").read_text())
    key["tasks"]["t0"] = "fare_MIA_1"
    (first / "key.json").write_text(json.dumps(key))
    assert score_by_key(tree, first / "key.json") == 1


def test_a_task_whose_proof_no_longer_counts_is_set_aside_and_not_made_again(first):
    tree = first / "wrongly-proved"
    assert "ESBMC's inductive step" in vfit("migrate", tree)
    output = vfit("generate", first / "bases/toys/laps.c", "--out", tree, "--time-limit", 1)
    assert "not proved" in output and not faults(tree)


def test_a_migration_that_fails_changes_nothing(first):
    tree = first / "in-project"
    before = contents(tree)
    (first / "project/clamp.c").write_text("int clamp(int value) { return 9; }")
    assert "is not as it was" in vfit("migrate", tree, status=1)
    assert contents(tree) == before


@pytest.mark.parametrize(("swaps", "version"), [(0, 1), (1, 3)])
def test_a_killed_migration_leaves_one_format(first, swaps, version):
    tree = first / "verification"
    killed = (
        "import os, sys, pathlib; from vfit.store import migration\n"
        f"swaps = [migration._swap] * {swaps} + [lambda *_: os._exit(9)]\n"
        "migration._swap = lambda *folders: swaps.pop(0)(*folders)\n"
        "migration.migrate(pathlib.Path(sys.argv[1]), 1)"
    )
    assert subprocess.run([sys.executable, "-c", killed, tree], env=ENVIRONMENT).returncode == 9
    assert {fault["format_version"] for fault in faults(tree).values()} == {version}
    migration.migrate(tree, 1)
    assert len(api.load_tree(tree)) == 4 and not list(first.glob(".*"))


@pytest.mark.parametrize("kind", COMMANDS)
def test_a_tree_of_format_2_scores_as_stored_and_resumes_without_work(second, kind):
    tree, journal = second / kind, second / kind / ".vfit/journal.jsonl"
    stored = faults(tree)
    assert {task.fault.truth.version for task in api.load_tree(tree)} == {2}
    assert score_by_key(tree, second / f"{kind}.key.json") == 1
    shutil.rmtree(second / "tool")
    vfit("migrate", tree)
    assert score_by_key(tree, second / f"{kind}.key.json") == 1
    before, lines = contents(tree), len(journal.read_text().splitlines())
    vfit(*COMMANDS[kind], "--out", kind, cwd=second)
    rows = list(map(json.loads, journal.read_text().splitlines()[lines:]))
    worked = {(row["kind"], row.get("type")) for row in rows if row.get("cpu_seconds")}
    # Only what MVAE matches since then is new.
    assert worked <= (
        {("base", None), ("candidate", "MVAE")} if "generate" in COMMANDS[kind] else set()
    )
    assert not any(row["kind"] == "withdrawn" for row in rows)
    after = contents(tree)
    changed = {name for name, text in before.items() if after[name] != text}
    assert all(name == "manifest.json" or name.startswith("sets/") for name in changed)
    assert {name: fault["lines"] for name, fault in faults(tree).items() if name != WIDENED} == {
        name: fault["lines"] for name, fault in stored.items()
    }


@pytest.mark.parametrize("is_clone", [False, True])
def test_further_tasks_join_a_tree_of_format_2(second, is_clone):
    tree = second / "verification"
    if is_clone:
        shutil.rmtree(tree / ".vfit")
    before = {name: text for name, text in contents(tree).items() if "/c/" in name}
    output = vfit(*COMMANDS["verification"], "--fault-type=MLPA", "--out", tree, cwd=second)
    assert "set aside" not in output and before.items() < contents(tree).items()
    log = (tree / ".vfit/logs/fare.log").read_text()
    assert "fare_MLPA_1: task" in log and "fare_MVAE_1: task: confirmed" not in log


def test_a_key_holds_no_name_of_a_class_or_field():
    assert key_of({"b": (1, None), "a": "x"}) == key_of({"a": "x", "b": [1, None]})
    with pytest.raises(TypeError):
        key_of({"edit": Edit(0, 1)})


@pytest.mark.parametrize("version", ["version1", "version2"])
def test_a_stored_model_ranks_as_it_did(second, version):
    """The expected ranks are those that release 831b7961 gave."""
    model, report = FIXTURES / version / "model.json", second / "report"
    options = ("--model", model, "--localizer", "ochiai", "--out", report)
    scores = vfit_json("evaluate", second / "verification", *options)["localizers"]
    expected = json.loads((FIXTURES / "version2/ranks.json").read_text())[version]
    assert scores["model-model"]["breakdown"]["worst"]["all"]["line"]["mfr"] == expected


def test_the_released_example_of_the_api_runs_unchanged(second):
    (second / "verification").rename(second / "fl-benchmarks")
    printed = run(sys.executable, second / "api-example.txt", cwd=second)
    assert printed == json.loads((second / "ranks.json").read_text())["example"]
    assert "jaccard" in vfit("score", "fl-benchmarks", "--rankings", "jaccard", cwd=second)
