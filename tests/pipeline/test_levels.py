"""Tasks from bases that have no proof, and how their level changes later."""

import shutil

import pytest
import yaml

from tests.support import ABS, ROOT, contents, generate, vfit, vfit_json, write
from vfit import api

NEEDS_TIME = ("--evidence", "trusted", "--fault-type", "MIA", "--fault-type", "MIFS")
DEFINITION = f"""\
format_version: '2.0'
input_files: abs.c
properties:
  - property_file: {ROOT}/properties/unreach-call.prp
    expected_verdict: true
"""


def without_proof(*arguments, **options):
    """With a CBMC whose proofs do not count, as if it had run out of time."""
    config = arguments[0].with_name("weak.yml")
    config.write_text("format_version: 1\nverifiers:\n  cbmc: {options: [--partial-loops]}\n")
    return generate(*arguments, "--config", config, **options)


def levels(tree):
    paths = tree.glob("*/c/*/*/*.yml")
    return {e.stem: yaml.safe_load(e.read_text())["fault"]["evidence"]["level"] for e in paths}


@pytest.fixture(scope="module")
def trusted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("levels")
    (base := write(folder / "in" / "abs.c").with_suffix(".yml")).write_text(DEFINITION)
    without_proof(base, "--out", folder / "tree", *NEEDS_TIME)
    vfit("index", folder / "tree")
    return folder


def test_a_base_without_proof_gets_a_hint_and_no_task(tmp_path):
    base = write(tmp_path / "abs.c")
    said = without_proof(base, "--out", tmp_path / "tree", *NEEDS_TIME)
    assert "--evidence tested makes tasks without a proof" in said and not levels(tmp_path / "tree")
    without_proof(base, "--out", tmp_path / "tree", *NEEDS_TIME, "--evidence", "tested")
    assert levels(tmp_path / "tree") == {"abs_MIA_1": "tested", "abs_MIFS_1": "tested"}


def test_tasks_stats_and_sets_show_the_level(trusted):
    tree = trusted / "tree"
    assert levels(tree) == {"abs_MIA_1": "trusted", "abs_MIFS_1": "trusted"}
    for task in api.load_tree(tree):
        assert task.fault.evidence.confirmed_by == ["gcc", "replay"]
        sign = 1 if task.fault.type == "MIA" else -1
        assert all(test.fails == (sign * test.inputs[0] > 0) for test in task.tests())
    assert vfit_json("stats", tree)["total"]["evidence"] == {"trusted": 2}
    assert len((tree / "sets/evidence-trusted.set").read_text().split()) == 2


def test_a_later_proof_raises_tasks_in_place_even_in_a_clone(trusted, tmp_path):
    shutil.copytree(trusted, tmp_path, ignore=shutil.ignore_patterns(".vfit"), dirs_exist_ok=True)
    tree, before = tmp_path / "tree", contents(trusted / "tree")
    said = generate(tmp_path / "in/abs.yml", "--out", tree, *NEEDS_TIME[2:])
    assert "2 earlier tasks now at the level proved" in said
    assert (
        set(levels(tree).values()) == {"proved"}
        and not (tree / "sets/evidence-trusted.set").exists()
    )
    changed = {name for name, text in contents(tree).items() if before.get(name, text) != text}
    assert {name.rpartition(".")[2] for name in changed} == {"yml", "json"}
    assert not any(name.endswith(".tests.json") for name in changed)
    assert "all valid" in vfit("validate", tree, "--replay")


def test_tasks_are_trusted_no_longer_than_their_base(trusted, tmp_path):
    shutil.copytree(trusted, tmp_path, dirs_exist_ok=True)
    base, tree = tmp_path / "in/abs.yml", tmp_path / "tree"
    base.write_text(DEFINITION.replace("    expected_verdict: true\n", ""))
    without_proof(base, "--out", tree, *NEEDS_TIME, "--evidence", "tested")
    assert set(levels(tree).values()) == {"tested"}
    write(base.with_suffix(".c"), ABS.replace("y >= 0", "y != 7"))
    said = without_proof(base, "--out", tree, *NEEDS_TIME, "--evidence", "tested", status=2)
    assert "not safe" in said and not levels(tree)


def test_a_run_that_uses_what_is_undefined_is_no_test(tmp_path):
    code = ABS.replace(
        "int main(void) {", "int log_it(int); extern int table[9];\nint main(void) {"
    )
    code = code.replace("  return 0;", "  return x == 1 ? log_it(x) : x == -1 ? table[8] : 0;")
    tree = tmp_path / "tree"
    generate(
        write(tmp_path / "abs.c", code), "--out", tree, "--evidence=tested", "--fault-type=MIFS"
    )
    [task] = api.load_tree(tree)
    inputs = {test.inputs[0] for test in task.tests()}
    assert {-2, 0, 2} <= inputs and inputs.isdisjoint({-1, 1})
    assert task.fault.evidence.level == "tested"
    assert "all valid" in vfit("validate", tree, "--replay")
