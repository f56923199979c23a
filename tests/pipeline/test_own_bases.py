"""The whole pipeline, with all verifiers, on two of the programs in bases/."""

import hashlib
import json
import re
import shutil

import pytest
import yaml
from jsonschema import Draft202012Validator

from tests.support import BASES, ROOT, benchexec, run, vfit
from vfit.inject.spec import fault_types


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    vfit("generate", *BASES, "--out", folder / "first", "--max-per-type", 1)
    return (folder / "first").rename(folder / "moved")


def tasks(tree):
    return {path: yaml.safe_load(path.read_text()) for path in tree.glob("*/c/*/*/*.yml")}


def test_there_is_a_confirmed_task_of_each_type(tree):
    faults = [task["fault"] for task in tasks(tree).values()]
    assert {fault["type"] for fault in faults} == {
        n for n, e in fault_types().items() if e.is_default
    }
    for fault in faults:
        assert fault["evidence"]["proved_by"] == ["cbmc", "esbmc"]
        assert {"cbmc", "replay"} <= set(fault["evidence"]["confirmed_by"])


def test_the_tree_validates_and_replays(tree):
    assert f"{len(tasks(tree))} tasks checked and replayed: all valid" in vfit(
        "validate", tree, "--replay"
    )


def test_patch_gives_back_each_base(tree, tmp_path):
    for path, task in tasks(tree).items():
        base = (ROOT / "bases" / task["fault"]["base"]["task"]).with_suffix(".c").read_bytes()
        run(
            "patch",
            "-R",
            "-o",
            tmp_path / "base.c",
            task["input_files"],
            task["diff_file"],
            cwd=path.parent,
        )
        assert (tmp_path / "base.c").read_bytes() == base
        assert task["fault"]["base"]["sha256"] == hashlib.sha256(base).hexdigest()


def test_no_faulty_line_is_specification(tree):
    for path, task in tasks(tree).items():
        lines = path.with_suffix(".c").read_text().split("\n")
        assert not re.search(
            "VERIFIER|assume|reach_error", " ".join(lines[n - 1] for n in task["fault"]["lines"])
        )


def test_suites_are_small_and_without_repeats(tree):
    for path in tasks(tree):
        tests = json.loads(path.with_suffix(".tests.json").read_text())["tests"]
        outcomes = [test["outcome"] for test in tests]
        assert outcomes.count("fail") <= 10 and outcomes.count("pass") <= 50
        assert len({tuple(test["inputs"]) for test in tests}) == len(tests)


def test_every_candidate_has_one_outcome_with_a_reason_and_a_log(tree):
    rows = list(map(json.loads, (tree / ".vfit/journal.jsonl").read_text().splitlines()))
    schema = json.loads((ROOT / "schemas/journal.schema.json").read_text())
    Draft202012Validator.check_schema(schema)
    validator, numbers = Draft202012Validator(schema), {}
    for row in rows:
        validator.validate(row)
        if row["kind"] == "candidate":
            numbers.setdefault((row["base"], row["type"]), []).append(row["number"])
            section = f"_{row['type']}_{row['number']}: {row['outcome']}: {row['reason']}"
            assert row["reason"] and section in (tree / row["log"]).read_text()
    assert all(sorted(each) == list(range(1, len(each) + 1)) for each in numbers.values())
    stats = json.loads(vfit("stats", tree, "--json"))
    assert sum(stats["total"]["candidates"].values()) == sum(map(len, numbers.values()))
    assert stats["fault_types"]["MIA"]["candidates"]["task"] == len(
        list(tree.glob("MIA/c/*/*/*.yml"))
    )
    assert re.search(r"control-flow +1 +1 +1 ", vfit("stats", tree))


def test_stock_benchexec_finds_every_task_unsafe(tree):
    output = benchexec(
        shutil.copy(ROOT / "benchdefs/verify-tasks.xml", tree), tree, "--timelimit", "60s"
    )
    assert re.search(rf"correct false: +{len(tasks(tree))}\n +incorrect: +0\n", output), output
