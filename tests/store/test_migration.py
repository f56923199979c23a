"""Trees of format version 1. The release that wrote that version made the fixtures."""

import json
import shutil
import subprocess

import pytest
import yaml

from tests.support import BIN, ENVIRONMENT, ROOT, contents, generate, vfit, vfit_json, wait_until
from vfit import api

NOTE = "of the older kind"
FARE = ("--fault-type", "MVIV", "--fault-type", "MVAE", "--fault-type", "MIA")
SMALL = ("--max-failing", 2, "--max-passing", 2)
COMMANDS = {
    "verification": ("generate", "bases/toys/fare.c", "--verifier", "cbmc", *FARE, *SMALL),
    "stdio": ("import", "pairs", "pairs"),
    "in-project": ("generate", "project"),
}
# The mean first ranks that the release gave.
SCORES = {
    "verification": {"ochiai": 5.0, "muse": 3.8, "path": 4.6, "learned": 3.2, "random": 4.2},
    "stdio": {"ochiai": 1.0, "path": 7.0, "learned-extended": 2.0, "random": 4.5},
    "in-project": {"ochiai": 10 / 3, "path": 8 / 3, "learned-extended": 2.0, "random": 41 / 18},
}


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(ROOT / "tests/fixtures/version1", tmp_path / "old")


def faults(tree):
    paths = tree.glob("*/c/*/*/*.yml")
    return {path.stem: yaml.safe_load(path.read_text())["fault"] for path in paths}


@pytest.mark.parametrize("kind", COMMANDS)
def test_it_validates_resumes_and_scores_as_it_did(old, kind):
    before = contents(old / kind)
    output = vfit("validate", old / kind, "--replay")
    assert "all valid" in output and output.count(NOTE) == 1
    assert vfit(*COMMANDS[kind], "--out", kind, cwd=old).count(NOTE) == 1
    assert contents(old / kind) == before
    scores = vfit_json("evaluate", old / kind, "--out", old / "report")["localizers"]
    ranks = {
        name: scores[name]["breakdown"]["worst"]["all"]["line"]["mfr"] for name in SCORES[kind]
    }
    assert ranks == pytest.approx(SCORES[kind])


def test_its_truth_is_still_checked_and_new_tasks_get_the_same_kind(old):
    tree = old / "verification"
    generate(
        "bases/toys/fare.c", "--out", tree, "--fault-type", "MIFS", "--fault-type", "MLPA", cwd=old
    )
    assert len(faults(tree)) > 5 and {each["format_version"] for each in faults(tree).values()} == {
        1
    }
    [path] = tree.rglob("fare_MVAE_1.yml")
    path.write_text(path.read_text().replace("lines: [15]", "lines: [11, 13]"))
    assert "the diff gives [15]" in vfit("validate", tree, status=1)


@pytest.mark.parametrize("kind", COMMANDS)
def test_a_migrated_tree_is_what_a_new_run_makes(old, kind):
    assert "Migrated" in vfit("migrate", kind, cwd=old)
    output = vfit("validate", old / kind, "--replay")
    assert "all valid" in output and NOTE not in output
    after = contents(old / kind)
    assert "is up to date" in vfit("migrate", old / kind)
    vfit(*COMMANDS[kind], "--out", "new", cwd=old)
    assert faults(old / kind) == faults(old / "new")
    vfit(*COMMANDS[kind], "--out", kind, cwd=old)
    assert faults(old / kind) == faults(old / "new")
    assert contents(old / kind).keys() == after.keys()
    assert not list(old.glob(".*"))


@pytest.mark.parametrize("is_clone", [False, True])
def test_migrating_mends_the_truth_and_keeps_fixes_and_keys(old, is_clone):
    tree = old / "verification"
    if is_clone:
        shutil.rmtree(tree / ".vfit")
    assert "Set aside fare_MIA_1: an assertion" in vfit("migrate", ".", cwd=tree)
    assert {name: fault["lines"] for name, fault in faults(tree).items()} == {
        "fare_MVAE_1": [11, 13],
        "fare_MVAE_2": [12, 15],
        "fare_MVIV_1": [10],
        "fare_MVIV_2": [21],
    }
    fixes = [json.loads(path.read_text())["fixes"] for path in sorted(tree.rglob("*.fixes.json"))]
    assert [(fix["origin"], fix["lines"]) for [fix] in fixes] == [
        ("contributed", [15]),
        ("contributed", [12]),
    ]
    assert "all valid" in vfit("validate", tree)
    (old / "tool").mkdir()
    for blind, name in json.loads((old / "key.json").read_text())["tasks"].items():
        (old / f"tool/{blind}.csv").write_text(f"line,score\n{faults(tree)[name]['lines'][0]},1\n")
    key = json.loads((old / "key.json").read_text())
    (old / "key.json").write_text(json.dumps(key | {"tasks": key["tasks"] | {"t0": "fare_MIA_1"}}))
    command = ("score", tree, "--rankings", old / "tool", "--key", old / "key.json")
    assert "no such task: fare_MIA_1" in vfit(*command)
    scores = vfit_json(*command)
    assert scores["localizers"]["tool"]["breakdown"]["worst"]["all"]["line"]["top1"] == 1
    base = old / "bases/toys/fare.c"  # the journal knows the migrated files as its own
    base.write_text("\n" + base.read_text())
    assert "CONFLICT" not in vfit(*COMMANDS["verification"], "--out", tree, cwd=old)


def test_a_migration_that_fails_changes_nothing(old):
    tree = old / "in-project"
    before = contents(tree)
    (old / "project/clamp.c").write_text("int clamp(int value) { return 9; }")
    assert "is not as it was" in vfit("migrate", tree, status=1)
    assert contents(tree) == before


def test_a_killed_migration_leaves_one_version(old):
    tree = old / "verification"
    process = subprocess.Popen([BIN / "vfit", "migrate", tree], env=ENVIRONMENT)
    wait_until(lambda: list(old.glob(".verification.*")) or process.poll() is not None)
    process.kill()
    process.wait()
    assert len({fault["format_version"] for fault in faults(tree).values()}) == 1
    assert "all valid" in vfit("validate", tree)
    vfit("migrate", tree)
    assert {task.fault.truth.version for task in api.load_tree(tree)} == {2}
    assert not list(old.glob(".*"))


@pytest.mark.parametrize("migrates", [False, True])
def test_a_proof_that_no_longer_counts_is_reported_and_judged_again(old, migrates):
    tree, doubt = old / "wrongly-proved", "no longer counts for 1 task"
    if migrates:
        assert doubt in vfit("migrate", tree)
    assert doubt in vfit("validate", tree)
    assert doubt in vfit("export", tree, "--out", old / "tasks.zip")
    output = vfit("generate", old / "bases/toys/laps.c", "--out", tree, "--time-limit", 2)
    assert "ESBMC's inductive step" in output and "not proved" in output
    assert not faults(tree)
