"""`features`, `train`, `study` and the learned localizers, on real runs."""

import csv
import json
import shutil
import sys
from xml.etree import ElementTree

import pytest

from tests.made_up import Listener, scores_of
from tests.support import ROOT, vfit
from vfit import api
from vfit.errors import InputError
from vfit.learn.localizers import read_model
from vfit.tasks.documents import read_json
from vfit.tasks.manifest import read_manifest

SET = ROOT / "fl-benchmarks"
# Two bases of the training split, and one of the test split.
SUBSET = api.Subset(
    names=["alternating_bit_MIA_*", "backtracking_glob_MIA_*", "alu_flags_MIA_[13]"]
)
CHOSEN = [f"--name={name}" for name in SUBSET.names]


def rows_of(path):
    with path.open() as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module", autouse=True)
def exhaustive(tmp_path_factory):
    """The one run from which all others here select."""
    out = tmp_path_factory.mktemp("operators")
    assert "Observed 6 tasks" in vfit("study", "operators", SET, *CHOSEN, "--out", out)
    return out


def test_the_shipped_models_know_the_training_split_alone():
    split = read_manifest(SET).split
    for name in "learned", "learned-extended", "text":
        document = read_json(ROOT / f"vfit/localize/models/{name}.json", "model")
        names = {each["task"] for each in document["trained_on"]}
        assert names and names <= {base for base, side in split.items() if side == "train"}


def test_every_output_flags_the_bases_of_training_and_none_needs_pytorch(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    options = {"localizers": ["learned", "ochiai"], "subset": SUBSET, "lab": (lab := Listener())}
    summary = api.evaluate(SET, tmp_path, write_rankings=True, **options)
    warning = "* learned was trained or tuned on the bases of 4 of the 6 tasks"
    assert "Observed 0 tasks" in lab and summary.label("learned") == "learned*"
    assert warning in (tmp_path / "report.html").read_text()
    scores = json.loads((tmp_path / "scores.json").read_text())
    assert [len(each["trained_on"]) for each in scores["localizers"].values()] == [4, 0]
    assert (scores["groups"]["trained-on"], scores["groups"]["unseen"]) == (4, 2)
    flagged = {r["task"] for r in rows_of(tmp_path / "tasks.csv") if r["trained_on"] == "1"}
    assert flagged == set(scores["localizers"]["learned"]["trained_on"])
    assert rows_of(tmp_path / "summary.csv")[0]["trained_on_tasks"] == "4"
    printed = vfit("score", SET, *CHOSEN, "--rankings", tmp_path / "rankings/learned")
    assert warning in printed and "learned*" in printed
    [task] = SET.rglob(f"{min(flagged)}.yml")
    view = tmp_path / "view.html"
    printed = vfit("localize", task, "--localizer", "learned", "--html", view)
    assert all("whose base it was trained" in text for text in (printed, view.read_text()))
    with pytest.raises(InputError, match="needs PyTorch"):
        api.train(SET, tmp_path / "m.json")


def test_features_and_a_model_of_ones_own(tmp_path):
    vfit("features", SET, *CHOSEN, "--out", tmp_path / "features.csv")
    model = tmp_path / "mine.json"
    experiment = api.Experiment.of(folds=3, repeats=2, folds_by="fault")
    validated = api.train(SET, model, experiment=experiment, subset=SUBSET, lab=Listener())
    assert "bases that it was trained on" in validated.warnings[0]
    summary = api.evaluate(
        SET, localizers=["ochiai"], models=[model], subset=SUBSET, lab=Listener()
    )
    scores = scores_of(summary)["localizers"]
    assert len(scores["model-mine"]["trained_on"]) == 6
    [ochiai] = [row for row in validated.rows("line") if row["localizer"] == "ochiai"]
    assert ochiai["exam"] == pytest.approx(scores["ochiai"]["line"]["exam"])

    # The two files are enough to work out the ranking without vfit.
    [task, *_] = api.load_tree(SET, names=["alternating_bit_MIA_*"])
    lines = [row for row in rows_of(tmp_path / "features.csv") if row["task"] == task.name]
    assert {int(r["line"]) for r in lines if r["faulty"] == "1"} <= set(task.fault.truth.lines)
    assert {(r["split"], r["faulty"]) for r in lines} == {("train", "0"), ("train", "1")}
    weights, expected = json.loads(model.read_text()), {}
    for row in lines:
        units = list(weights["hidden_bias"])
        for name, own in zip(weights["features"], weights["hidden_weights"], strict=True):
            units = [unit + float(row[name]) * w for unit, w in zip(units, own, strict=True)]
        products = zip(units, weights["output_weights"], strict=True)
        expected[row["line"]] = sum(max(unit, 0) * weight for unit, weight in products)
    [result] = (result for result in summary.results.tasks if result.task.name == task.name)
    ranked = {str(line): score for line, score in result.attempts["model-mine"].ranking.items()}
    assert ranked == pytest.approx(expected, abs=1e-8)


def test_train_replaces_only_a_model_of_its_own(tmp_path):
    command = ("train", SET, *CHOSEN, "--features", "text", "--repeats", 1, "--out")
    model = tmp_path / "m.json"
    assert "times as good as chance" in vfit(*command, model)
    assert read_model(model).trained_on.bases
    model.write_text("mine")
    assert "would replace it" in vfit(*command, model, status=2) and model.read_text() == "mine"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"features": ["magic"] * 9}, "no feature 'magic'"),
        ({"hidden_bias": [1.0]}, "a row per feature"),
        ({"output_weights": [float("nan")] * 9}, "nan is not"),
        ({"format_version": 2}, "format_version"),
    ],
)
def test_a_broken_model(tmp_path, change, message):
    document = json.loads((ROOT / "vfit/localize/models/learned.json").read_text()) | change
    (tmp_path / "m.json").write_text(json.dumps(document))
    with pytest.raises(InputError, match=message):
        read_model(tmp_path / "m.json")


def test_chosen_operators_feed_back_and_are_flagged(exhaustive, tmp_path):
    chosen = read_json(exhaustive / "operators.json", "study")["operators"]
    options = {
        "operators": exhaustive / "operators.json",
        "budget": api.Budget(stops_at_repair=True),
    }
    scores = scores_of(api.evaluate(SET, subset=SUBSET, lab=(lab := Listener()), **options))
    assert "Observed 0 tasks" in lab and "learned was trained with other probe" in lab
    assert scores["settings"]["operators"] == chosen != []
    assert [len(scores["localizers"][name]["trained_on"]) for name in ("muse", "ochiai")] == [6, 0]


@pytest.mark.parametrize(
    ("study", "options", "table", "rows"),
    [("budget", {"localizer": "muse"}, "line", 19), ("ablation", {}, "function", 5)],
)
def test_a_study_of_one_tree(tmp_path, study, options, table, rows):
    experiment, lab = api.Experiment.of(folds=2, repeats=1), Listener()
    api.study(study, SET, tmp_path, experiment=experiment, subset=SUBSET, lab=lab, **options)
    assert "Observed 0 tasks" in lab
    assert len(read_json(tmp_path / f"{study}.json", "study")["tables"][table]) == rows
    assert len(rows_of(tmp_path / f"{study}-{table}.csv")) == rows
    assert "Top-1" in "".join(ElementTree.parse(tmp_path / f"{study}.svg").getroot().itertext())


def test_studies_of_several_trees(abs_tree, tmp_path):
    (twin := tmp_path / "$twin$").symlink_to(abs_tree)
    assert "given twice" in vfit("study", "realism", abs_tree, twin, "--out", tmp_path, status=2)
    twin.unlink()
    shutil.copytree(abs_tree, twin)
    findings = api.study("realism", [abs_tree, twin], tmp_path, lab=Listener(jobs=1))
    tables = {table.name: table.rows for table in findings.tables}
    assert [row["dataset"] for row in tables["faults"]] == ["tree", "$twin$"]
    # All of its faults remove code, which no probe puts back.
    assert tables["faults"][0]["undone"] == 0
    [agreement] = tables["agreement"]
    assert [agreement["tau_exam"], agreement["tau_top1"]] == pytest.approx([1, 1])
    compared = [
        "failure-text",
        "metallaxis",
        "muse",
        "nearness",
        "ochiai",
        "path",
        "slice",
        "stacktrace",
        "switch",
    ]
    assert sorted(row["localizer"] for row in tables["localizers"]) == sorted(compared * 2)
    assert agreement["localizers"] == len(compared)
    [one], [other] = (
        d["origins"] for d in read_json(tmp_path / "realism.json", "study")["datasets"]
    )
    assert one == other and len(one["checksum"]) == 64
    found = api.study("intuition", [abs_tree, twin], tmp_path, lab=Listener())
    assert found.rows("results")[0]["both"] == tables["faults"][0]["intuition_by_results"]
    assert "$twin$, by paths" in (tmp_path / "intuition.svg").read_text()


@pytest.mark.parametrize(
    ("study", "settings", "message"),
    [
        ("magic", {}, "choose from budget"),
        ("budget", {"localizer": "ochiai"}, "choose from learned"),
        ("operators", {"min_kill_rate": 70}, "from 0 to 1"),
        ("ablation", {"experiment": api.Experiment.of(features="text")}, "only 'vfit train'"),
        ("realism", {}, "realism-kinds.csv: the study would replace it"),
    ],
)
def test_a_study_refuses_before_it_reads_a_task(tmp_path, study, settings, message):
    (tmp_path / "realism-kinds.csv").write_text("mine")
    with pytest.raises(InputError, match=message):
        api.study(study, tmp_path / "no tree", tmp_path, **settings)
