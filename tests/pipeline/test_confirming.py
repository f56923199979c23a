"""A second verifier's judgement of the tasks that one has proved."""

import json
import shutil

import pytest

from tests.support import contents, generate, vfit, write
from vfit import api
from vfit.blind.key import read_key
from vfit.tasks.blinding import blind_name

BOTH = ("--verifier", "cbmc", "--verifier", "esbmc", "--jobs", 1)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("confirming")
    generate(write(folder / "abs.c"), "--out", folder / "tree", "--fault-type=MIA")
    vfit("index", folder / "tree")
    return folder


@pytest.mark.parametrize("left_out", [".vfit", "nothing"])
def test_a_task_that_two_verifiers_uphold_is_strict(made, tmp_path, left_out):
    shutil.copytree(made, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns(left_out))
    [old] = api.load_tree(tree := tmp_path / "tree")
    key = tmp_path / "key.json"
    key.write_text(json.dumps({"format_version": 1, "tasks": {blind_name(old): old.name}}))
    assert old.fault.evidence.pinned and not (tree / "sets/strict.set").exists()
    assert "uphold 1 of 1 proved task" in vfit("confirm", tree, *BOTH)
    [task] = api.load_tree(tree, sets=[tree / "sets/strict.set"])
    proof = task.fault.evidence
    assert (proof.proved_by, proof.confirmed_by) == (["cbmc", "esbmc"], ["cbmc", "esbmc", "replay"])
    assert not proof.pinned and "esbmc" in proof.tools
    assert read_key(key, [task], [task.name])[0] == [task]
    after = contents(tree)
    vfit("confirm", tree, *BOTH)
    generate(tmp_path / "abs.c", "--out", tree, "--fault-type=MIA")
    assert contents(tree) == after and "all valid" in vfit("validate", tree)


def test_a_task_that_a_verifier_contradicts_is_named_and_kept(made, tmp_path):
    tree = (
        shutil.copytree(made, tmp_path / "clone", ignore=shutil.ignore_patterns(".vfit")) / "tree"
    )
    [task] = api.load_tree(tree)
    before, config = contents(tree), tmp_path / "blind.yml"
    config.write_text("format_version: 1\nverifiers:\n  cbmc: {options: [--no-assertions]}\n")
    said = vfit("confirm", tree, "--verifier", "cbmc", "--config", config, status=1)
    assert f"{task.name}.yml: it is called safe" in said and contents(tree) == before


def test_tasks_without_a_proof_are_passed_over(tmp_path):
    base = write(tmp_path / "abs.c")
    (config := tmp_path / "weak.yml").write_text(
        "format_version: 1\nverifiers:\n  cbmc: {options: [--partial-loops]}\n"
    )
    generate(
        base,
        "--out",
        tmp_path / "tree",
        "--fault-type=MIA",
        "--evidence=tested",
        "--config",
        config,
    )
    assert api.confirm(api.load_tree(tmp_path / "tree"), verifier=["cbmc"]) == []
