"""The set that is committed in fl-benchmarks/."""

import hashlib
import json
import re
import shutil
import zipfile
from collections import Counter
from os.path import normpath
from pathlib import Path
from random import Random

import pytest

from perf import oddities
from tests.support import BIN, ROOT, contents, run, vfit, vfit_json
from vfit import api
from vfit.tasks.subset import load_tasks

TREE = ROOT / "fl-benchmarks"


@pytest.fixture(scope="module")
def tasks():
    """The tasks of single files."""
    folders = {path.parent.name for path in ROOT.glob("bases/*/*.c")} - {"contest"}
    return api.load_tree(TREE, categories=sorted(folders))


def names_in(name):
    return {Path(line).stem for line in (TREE / f"sets/{name}.set").read_text().split()}


def stated(variables):
    return " ".join(
        re.findall(rf"(?:{variables}) := (.*)", (ROOT / "Makefile").read_text())
    ).split()


@pytest.fixture(scope="module")
def files():
    return contents(TREE)


def test_every_file_has_its_checksum(files):
    """Validating all of it takes minutes, so `make dataset` does that, and a sample is replayed."""
    listed = json.loads((TREE / "manifest.json").read_text())["sha256"]
    found = {name: hashlib.sha256(text).hexdigest() for name, text in files.items()}
    unlisted = {name for name in found.keys() - listed.keys() if not name.startswith("projects/")}
    assert unlisted <= {"README.md", "manifest.json", "outcomes.json"}
    assert listed.items() <= found.items()


def test_the_card_names_the_edition(files):
    edition = json.loads(files["manifest.json"])["edition"]
    named = f"edition {edition['number']} ({edition['checksum'][:12]})"
    assert named in " ".join(files["README.md"].decode().split()) and not edition["is_changed"]


def test_size_and_balance(tasks, files):
    bases = Counter(task.fault.base_task for task in tasks)
    types = Counter(task.fault.type for task in tasks)
    assert len(tasks) >= 1000 and len(bases) >= 50 and max(bases.values()) <= 0.05 * len(tasks)
    assert types.keys() == {*stated("FILE_TYPES"), "MULTI2", "MULTI3"} and min(types.values()) >= 20
    assert sum(task.fault.is_headline for task in tasks) >= 0.9 * len(tasks)
    assert sum(map(len, files.values())) < 90 * 10**6


def test_the_core_set(tasks):
    names = names_in("core")
    assert len(names) >= 800
    assert all(
        names_in(f"core-{side}") == names & names_in(side) != set() for side in ("train", "test")
    )
    core = [task.fault for task in tasks if task.name in names]
    assert all(fault.tells == () and fault.is_headline and not fault.truth.faults for fault in core)
    assert sum(fault.truth.omission for fault in core) < len(core) / 3


def test_the_projects():
    counts = Counter(name.partition("_")[0] for name in names_in("projects"))
    rows = (each.split(":") for each in stated("PROJECTS|DEFINITIONS"))
    assert counts == Counter(name for name, count in rows for _ in range(int(count)))
    assert counts.keys() == {path.name for path in ROOT.glob("bases/projects/*/")}
    unseen = {name.partition("_")[0] for name in names_in("projects-test")}
    assert len(unseen) == 2 and counts.total() >= 600
    sample = load_tasks(TREE, api.Subset(sets=[TREE / "sets/projects.set"], sample=len(counts)))
    assert {task.fault.category for task in sample} == counts.keys()
    for task in sample:
        assert task.texts() != task.base_texts()  # which fails if a source has changed
        assert 1 <= sum(test.fails for test in task.tests()) <= 2 and len(task.tests()) >= 100


@pytest.mark.parametrize("model", sorted(ROOT.glob("vfit/localize/models/*")), ids=lambda p: p.stem)
def test_a_shipped_model_saw_the_training_side_and_nothing_of_the_test_side(model):
    of_projects = model.stem in ("signals", "projects")
    seen = {base["task"] for base in json.loads(model.read_text())["trained_on"]}
    sides = {"train": set(), "test": set()}
    for label, base in json.loads((TREE / "manifest.json").read_text())["bases"].items():
        sides[base["split"]].add(label if "progress" in base else label.partition("/")[0])
    seen |= {label.partition("/")[0] for label in seen}
    assert {name for name in sides["train"] if ("/" not in name) == of_projects} <= seen
    assert seen.isdisjoint(sides["test"])


def test_the_proved_tasks_had_two_verifiers_and_a_search_for_fixes(tasks, files):
    names = names_in("evidence-proved")
    proved = [task for task in tasks if task.name in names]
    assert len(names_in("strict")) >= 0.99 * len(proved)
    for task in proved:
        assert b"  format_version: 3\n" in files[str(task.path.relative_to(TREE))]
        assert list(task.fault.evidence.proved_by) == ["cbmc", "esbmc"]
        fixes = files.get(str(task.path.relative_to(TREE).with_suffix(".fixes.json")), b"")
        assert b'"searched": true' in fixes or task.fault.labels


def test_the_manifest_finds_the_bases_from_any_clone():
    bases = json.loads((TREE / "manifest.json").read_text())["bases"]
    paths = {label: base["progress"]["path"] for label, base in bases.items() if "progress" in base}
    assert paths and paths == {label: f"../bases/{label}" for label in paths}


def test_no_driver_or_model_is_ranked(tasks):
    for task in {task.fault.base_task: task for task in tasks}.values():
        pragmas = re.findall(r"#pragma vfit specification\((.*)\)", task.source().text.decode())
        named = set(re.findall(r"\w+", " ".join(pragmas)))
        assert "main" in named and named.isdisjoint(e.function for e in task.fault.truth.elements)


def test_it_is_made_of_the_bases_as_they_are_now(tasks):
    on_disk = {
        f"{path.parent.name}/{path.stem}.yml": hashlib.sha256(path.read_bytes()).hexdigest()
        for path in ROOT.glob("bases/*/*.c")
        if path.parent.name != "contest"  # these only train `combined`
    }
    assert {task.fault.base_task: task.fault.base_sha256 for task in tasks} == on_disk, (
        "run 'make dataset'"
    )


def test_each_kind_of_set_holds_every_task_once_and_no_base_is_on_both_sides():
    def listed(*patterns):
        files = (file for pattern in patterns for file in TREE.glob(f"sets/{pattern}.set"))
        return sorted(
            Path(normpath(file.parent / line))
            for file in files
            for line in file.read_text().split()
        )

    for patterns in ["type-*"], ["category-*"], ["difficulty-*"], ["train", "test"]:
        assert listed(*patterns) == sorted(TREE.glob("*/c/*/*/*.yml"))
    train, test = ({path.parent.name for path in listed(side)} for side in ("train", "test"))
    assert train and test and not train & test


def test_a_base_regenerates_to_the_same_tasks(files, tmp_path):
    def plain(texts):
        """Without what differs between machines, and what other commands add."""
        varying = rb"  evidence:\n(    .*\n)+|former_blind_name: .*\n"
        return {
            n: re.sub(varying, b"", text)
            for n, text in texts.items()
            if n.count("/") == 4 and ".fixes" not in n
        }

    options, chosen = stated("DATASET_OPTIONS|SMALL_OPTIONS"), ["recursion/backtracking_glob"]
    options += [f"--fault-type={name}" for name in stated("FILE_TYPES")]
    vfit(
        "generate",
        *(ROOT / "bases" / f"{each}.yml" for each in chosen),
        "--out",
        tmp_path,
        *options,
    )
    committed = plain(
        {n: text for n, text in files.items() if "/".join(n.split("/")[2:4]) in chosen}
    )
    assert plain(contents(tmp_path)) == committed and committed


@pytest.fixture(scope="module")
def sample(tasks, tmp_path_factory):
    """A seeded sample, exported and unpacked elsewhere."""
    folder = tmp_path_factory.mktemp("sample")
    names = [f"--name={task.name}" for task in Random(0).sample(tasks, 12)]
    vfit("export", TREE, "--out", folder / "sample.tar.gz", "--test-suites", *names)
    run("tar", "-xzf", "sample.tar.gz", cwd=folder)
    return folder / "vfit-tasks"


def test_an_exported_sample_validates_replays_and_scores(sample, tmp_path):
    assert "12 tasks checked and replayed: all valid" in vfit("validate", sample, "--replay")
    for task in api.load_tree(sample):
        api.write_ranking(tmp_path / "oracle", task, {task.fault.truth.lines[0]: 1})
    scores = vfit_json("score", sample, "--rankings", tmp_path / "oracle")["localizers"]["oracle"]
    assert scores["breakdown"]["worst"]["all"]["line"]["top1"] == 1
    split, whole = (
        json.loads((each / "manifest.json").read_text())["bases"] for each in (sample, TREE)
    )
    assert all(base["split"] == whole[label]["split"] for label, base in split.items())


def _covers_the_error(task, kind, folder):
    """Whether TestCov reaches it with the exported tests of one kind, at most three of them."""
    with (
        zipfile.ZipFile(task.path.with_suffix(".test-suite.zip")) as whole,
        zipfile.ZipFile(folder / "part.zip", "w") as part,
    ):
        assert len(whole.namelist()) == len(task.tests()) + 1
        for name in ["metadata.xml", *[n for n in whole.namelist() if kind in n][:3]]:
            part.writestr(name, whole.read(name))
    goal = task.path.parents[4] / "properties/coverage-error-call.prp"
    options = [
        "--no-isolation",
        "--no-runexec",
        "--no-plots",
        f"-{task.data_model.bits}",
        "--goal",
        goal,
    ]
    program = shutil.copy(task.path.with_suffix(".c"), folder)
    return "Result: TRUE" in run(
        BIN / "testcov", *options, "--test-suite", "part.zip", program, cwd=folder
    )


def test_testcov_confirms_the_failing_tests(sample, tmp_path):
    """GCC builds the program there, so uninitialized memory holds other bytes."""
    chosen = [task for task in api.load_tree(sample) if task.fault.undefined_behaviour == "none"]
    assert [_covers_the_error(task, "fail", tmp_path) for task in chosen[:5]] == [True] * 5
    assert not _covers_the_error(next(t for t in chosen if not t.fault.labels), "pass", tmp_path)


@pytest.mark.parametrize("odd", [b"  ;\n", b"  if (a) { }\n", b"\n\n", b"    b = 1;\n"])
def test_the_oddity_localizer_sees_each_sign(odd):
    text = b"void f(void) {\n" + b"  a = 1;\n" * 6 + odd + b"  a = 2;\n" * 6 + b"}\n"
    ranking = oddities.rank(text, oddities.SIGNS)
    assert max(ranking, key=ranking.get) in (7, 8, 9) and ranking[2] == 0


def test_the_layout_gives_nothing_away(tasks):
    against_random = [
        each
        for each in oddities.summary_of(Random(0).sample(tasks, 1000)).differences()
        if each.first == "random"
    ]
    assert len(against_random) == 6
    for difference in against_random:  # one that hardly differs from chance has no interval
        if "exam" in difference.intervals:
            assert difference.intervals["exam"][0] <= 1e-12
        else:
            assert abs(difference.means["exam"]) < 0.002


def test_a_probe_that_writes_over_its_count_of_steps_has_crashed(tasks):
    """`t--` for `t++` walks down through the program's memory, and on into vfit's."""
    [task] = [each for each in tasks if each.name == "lz_huffman_MFC_9"]
    line = task.source().text.partition(b"e->ntokens; t++")[0].count(b"\n") + 1
    probes = api.observe(task).probes
    [passes] = probes.passes[(probes.line == line) & (probes.operator == "increment")]
    assert not passes.all()
