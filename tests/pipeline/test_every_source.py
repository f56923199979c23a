"""Each source of faults makes a tree, is killed and resumed, and then every command takes it."""

import csv
import json
import shutil
import subprocess
import xml.etree.ElementTree as ET

import pytest

from tests.preloaded import started_preloaded
from tests.support import (
    BIN,
    ENVIRONMENT,
    ROOT,
    benchexec,
    contents,
    run,
    vfit,
    vfit_json,
    wait_until,
)
from vfit import api

INPUTS = ROOT / "tests/fixtures/version1"
SMALL = ("--verifier=cbmc", "--max-failing=2", "--max-passing=2", "--survivor-budget=0")
COMMANDS = {
    "programs": ("generate", "bases/toys/fare.c", "--fault-type=MVIV", "--fault-type=MVAE", *SMALL),
    "pairs": ("import", "pairs", "pairs"),
    "projects": ("generate", "project"),
}
BASES = {
    "programs": "bases/toys/fare.c",
    "pairs": "pairs/larger/fixed.c",
    "projects": "project/clamp.c",
}


@pytest.fixture
def folder(tmp_path):
    for name in "bases", "pairs", "project":
        shutil.copytree(INPUTS / name, tmp_path / "in" / name)
    for name in "second", "third":
        shutil.copytree(INPUTS / "pairs/larger", tmp_path / "in/pairs" / name)
    return tmp_path


def make(folder, source, tree, *options, **keywords):
    return vfit(*COMMANDS[source], "--out", folder / tree, *options, cwd=folder / "in", **keywords)


def ranks(report):
    rows = csv.DictReader((report / "tasks.csv").open())
    return {row["task"]: row["line_worst"] for row in rows if row["headline"] == "1"}


def ranked_runs(results):
    """How many runs in BenchExec's results ended as a hit or a miss."""
    [file] = results.glob("*.results.*xml")
    statuses = [column.get("value") for column in ET.parse(file).findall("run/*[@title='status']")]
    return sum(status in ("false(unreach-call)", "unknown") for status in statuses)


@pytest.mark.parametrize("source", COMMANDS)
def test_from_a_killed_run_to_scores(folder, source):
    tree, journal = folder / "tree", folder / "tree/.vfit/journal.jsonl"
    command = [BIN / "vfit", *COMMANDS[source], "--out", tree, "--jobs=1"]
    with started_preloaded(command, ENVIRONMENT, folder / "in"):
        wait_until(lambda: journal.exists() and '"outcome": "task"' in journal.read_text())
    assert "all valid" in vfit("validate", tree)
    make(folder, source, "tree", "--jobs=2", "--spread-after=0")
    make(folder, source, "unbroken")
    assert contents(tree) == contents(folder / "unbroken")
    tasks = api.load_tree(tree)
    assert journal.read_text().count('"outcome": "task"') == len(tasks) > 2
    assert vfit_json("stats", tree)["total"]["candidates"]["task"] == len(tasks)

    vfit("export", tree, "--out", folder / "whole.tar.gz")
    shutil.unpack_archive(folder / "whole.tar.gz", folder / "elsewhere")
    (folder / "in").rename(folder / "away")
    assert "all valid" in vfit("validate", folder / "elsewhere/vfit-tasks", "--replay")
    (folder / "away").rename(folder / "in")

    task = next(each for each in tasks if each.fault.is_headline)
    shown = vfit("replay", task.path, "--harness", folder / "harness")
    *build, test = (line.strip() for line in shown.partition("In that folder:\n")[2].splitlines())
    run("sh", "-ec", "\n".join(build), cwd=folder / "harness")
    failing = test.removeprefix("gdb -ex run ")
    assert subprocess.run(failing, shell=True, cwd=folder / "harness").returncode in (1, -6, 134)

    vfit("export", tree, "--out", folder / "blind.zip", "--blind")
    shutil.unpack_archive(folder / "blind.zip", folder / "sent")
    vfit("stage", tree, "--out", folder / "blind")
    correct = (folder / "in" / BASES[source]).read_bytes().split()
    for copy in folder / "sent", folder / "blind/programs":
        assert all(text.split() != correct for text in contents(copy).values())
    assert (source == "programs") == (
        b"expected_verdict" in b"".join(contents(folder / "sent").values())
    )

    key = folder / "blind/answers/key.json"
    staged = len(json.loads(key.read_text())["tasks"])
    benchexec("localize-vfit.xml", folder / "blind", "-r", "ochiai", "-o", "own/")
    assert ranked_runs(folder / "blind/own") == staged > 0
    [logs] = (folder / "blind/own").glob("*.logfiles")
    vfit("score", tree, "--rankings", logs, "--key", key, "--out", folder / "scored")
    vfit("evaluate", tree, "--localizer=ochiai", "--out", folder / "evaluated")
    assert ranks(folder / "scored") == ranks(folder / "evaluated") != {}
    if source == "projects":  # the example has a branch of its own for them
        benchexec("localize-example.xml", folder / "blind", "-o", "example/")
        assert ranked_runs(folder / "blind/example") == staged


@pytest.mark.parametrize("source", ["pairs", "projects"])
def test_a_changed_base_has_its_tasks_replaced(folder, source):
    make(folder, source, "tree")
    base = folder / "in" / BASES[source]
    base.write_text("/* Changed. */\n" + base.read_text())
    make(folder, source, "tree")
    make(folder, source, "fresh")
    assert contents(folder / "tree") == contents(folder / "fresh")
    assert "all valid" in vfit("validate", folder / "tree")


def test_the_api_makes_and_checks_a_tree(folder):
    tree, inputs = folder / "tree", folder / "in"
    made = api.generate([str(inputs / "project")], tree, fault_type=["WVAV"], max_tasks=1)
    assert [task.fault.type for task in made] == ["WVAV"]
    assert len(api.import_faults("pairs", inputs / "pairs/larger", tree, data_model="ILP32")) == 2
    assert api.index(tree).tasks == api.stats(tree)["total"]["candidates"]["task"] == 2
    assert api.migrate(tree) == {}
    (lost := made[0].path.with_suffix(".diff")).unlink()
    assert lost in dict(api.validate(tree))
    with pytest.raises(api.InputError, match="--max-tasks: Expected `int"):
        api.generate([inputs / "project"], tree, max_tasks="many")
    (inputs / "project/clamp.c").write_text("broken")
    with pytest.raises(api.VfitError, match="the build fails"):
        api.generate([inputs / "project"], tree)


def test_each_source_prunes_only_its_own_bases(folder):
    make(folder, "projects", "tree", "--max-tasks=1")
    make(folder, "pairs", "tree")
    shutil.rmtree(folder / "in/pairs/third")
    shutil.rmtree(folder / "in/project")
    assert "pairs/third: is gone; pruned 1 task" in make(folder, "pairs", "tree", "--prune")
    assert [task.kind for task in api.load_tree(folder / "tree")] == ["stdio", "project", "stdio"]


@pytest.mark.parametrize(
    ("source", "option"),
    [
        ("projects", "--time-limit=30"),
        ("projects", "--data-model=ILP32"),
        ("projects", "--max-passing=3"),
        ("projects", "--root=."),
        ("programs", "--max-tasks=1"),
        ("programs", "--skip-crashes-on-line"),
    ],
)
def test_an_option_that_does_not_apply_is_refused(folder, source, option):
    output = make(folder, source, "tree", option, status=2)
    assert f"{option.partition('=')[0]}: does not apply to {source}" in output
    assert not (folder / "tree").exists()


def test_a_description_in_the_tree_that_the_user_wrote_is_never_lost(folder):
    (described := folder / "tree/projects/project.yml").parent.mkdir(parents=True)
    described.write_text("mine: precious\n")
    assert "in the way" in make(folder, "projects", "tree", "--prune", status=2)
    described.unlink()
    make(folder, "projects", "tree", "--max-tasks=1")
    described.write_text(edited := described.read_text() + "# Mine.\n")
    shutil.rmtree(folder / "tree/.vfit")
    make(folder, "projects", "tree", "--max-tasks=1")
    assert described.read_text() == edited
    with (folder / "in/project/vfit.yml").open("a") as file:
        file.write("timeout: 9\n")
    make(folder, "projects", "tree", "--max-tasks=1", "--prune")
    assert [path.read_text() for path in folder.glob("tree/.vfit/set-aside/*/*/*.yml")] == [edited]


def test_another_project_of_the_same_name_takes_no_tasks_away(folder):
    make(folder, "projects", "tree", "--max-tasks=1")
    before, other = contents(folder / "tree"), folder / "other/project"
    shutil.copytree(folder / "in/project", other)
    assert "has another project named" in vfit(
        "generate", other, "--out", folder / "tree", status=2
    )
    assert contents(folder / "tree") == before


def test_a_project_keeps_its_tasks_when_it_moves_or_does_not_build(folder):
    make(folder, "projects", "tree")
    moved, before = folder / "moved/project", api.load_tree(folder / "tree")
    shutil.move(folder / "in/project", moved)
    command = ("generate", moved, "--out", folder / "tree", "--prune", "--max-tasks=1")
    described = (moved / "vfit.yml").read_text()
    (moved / "vfit.yml").write_text(described.replace("cc -o", "ccc -o"))
    assert "the build fails" in vfit(*command, status=2)
    (moved / "vfit.yml").write_text(described)
    assert "gone" not in vfit(*command) and api.load_tree(folder / "tree") == before


@pytest.mark.parametrize("tests", ["echo 3; echo 20", "echo 3; echo 9; echo 20; echo 30"])
def test_tasks_without_a_journal_follow_the_tests_of_their_project(folder, tests):
    make(folder, "projects", "tree")
    shutil.rmtree(folder / "tree/.vfit")
    described = folder / "in/project/vfit.yml"
    described.write_text(described.read_text().replace("echo 3; echo 9; echo 20", tests))
    make(folder, "projects", "tree")
    assert {len(task.tests()) for task in api.load_tree(folder / "tree")} == {tests.count("echo")}


def test_a_pair_is_known_by_its_content_once_its_folder_is_gone(folder):
    buggy = folder / "in/pairs/third/buggy.c"
    buggy.write_text("/* Another program. */\n" + buggy.read_text())
    make(folder, "pairs", "tree")
    before = contents(folder / "tree")
    (folder / "in/pairs").rename(folder / "moved")
    (folder / "moved/third").rename(folder / "moved/renamed")
    (folder / "moved/second/fixed.c").unlink()
    output = vfit("import", "pairs", folder / "moved", "--out", folder / "tree", "--prune")
    assert "1 skipped: a program is missing" in output and "is gone" not in output
    assert contents(folder / "tree") == before


def test_a_clone_loses_the_task_of_a_pair_that_has_no_fault_any_more(folder):
    make(folder, "pairs", "tree")
    vfit("index", folder / "tree")
    shutil.rmtree(folder / "tree/.vfit")
    shutil.copy(folder / "in/pairs/third/fixed.c", folder / "in/pairs/third/buggy.c")
    make(folder, "pairs", "tree")
    assert "2 tasks checked: all valid" in vfit("validate", folder / "tree")
