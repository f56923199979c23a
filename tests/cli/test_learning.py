"""`features`, `train`, `study` and the learned localizers, on real runs."""

import csv
import json
import sys
from xml.etree import ElementTree

import pytest

from tests.support import ROOT, run, vfit, vfit_json
from vfit import api
from vfit.tasks.documents import read_json
from vfit.tasks.manifest import read_manifest

SET = ROOT / "fl-benchmarks"
# Two bases of the training split, and one of the test split.
CHOSEN = [
    f"--name={name}"
    for name in ("alternating_bit_MIA_*", "backtracking_glob_MIA_*", "alu_flags_MIA_[13]")
]
WITHOUT_PYTORCH = "import sys; sys.modules['torch'] = None; from vfit.cli.main import main; main()"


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


def test_every_output_flags_the_bases_of_training_and_none_needs_pytorch(tmp_path):
    options = ("--localizer", "learned", "--localizer", "ochiai", "--write-rankings")
    command = (sys.executable, "-c", WITHOUT_PYTORCH)
    printed = run(*command, "evaluate", SET, *CHOSEN, *options, "--out", tmp_path)
    warning = "* learned was trained or tuned on the bases of 4 of the 6 tasks"
    assert "Observed 0 tasks" in printed and "learned*" in printed and warning in printed
    assert warning in (tmp_path / "report.html").read_text()
    scores = json.loads((tmp_path / "scores.json").read_text())
    assert [len(each["trained_on"]) for each in scores["localizers"].values()] == [4, 0]
    assert (scores["groups"]["trained-on"], scores["groups"]["unseen"]) == (4, 2)
    flagged = {r["task"] for r in rows_of(tmp_path / "tasks.csv") if r["trained_on"] == "1"}
    assert flagged == set(scores["localizers"]["learned"]["trained_on"])
    assert rows_of(tmp_path / "summary.csv")[0]["trained_on_tasks"] == "4"
    assert warning in vfit("score", SET, *CHOSEN, "--rankings", tmp_path / "rankings/learned")
    [task] = SET.rglob(f"{min(flagged)}.yml")
    view = tmp_path / "view.html"
    printed = run(*command, "localize", task, "--localizer", "learned", "--html", view)
    assert all("whose base it was trained" in text for text in (printed, view.read_text()))
    assert "needs PyTorch" in run(*command, "train", SET, "--out", tmp_path / "m.json", status=2)


def test_features_and_a_model_of_ones_own(tmp_path):
    vfit("features", SET, *CHOSEN, "--out", tmp_path / "features.csv")
    model = tmp_path / "mine.json"
    folds = ("--folds", 3, "--repeats", 2, "--folds-by", "fault")
    validated = vfit_json("train", SET, *CHOSEN, *folds, "--out", model)
    assert "bases that it was trained on" in validated["warnings"][0]
    options = ("--localizer", "ochiai", "--model", model, "--write-rankings")
    scores = vfit_json("evaluate", SET, *CHOSEN, *options, "--out", tmp_path)["localizers"]
    assert len(scores["model-mine"]["trained_on"]) == 6
    [ochiai] = [row for row in validated["tables"]["line"] if row["localizer"] == "ochiai"]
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
    ranked = rows_of(tmp_path / f"rankings/model-mine/{task.name}.csv")
    assert {r["line"]: float(r["score"]) for r in ranked} == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"features": ["magic"] * 9}, "no feature 'magic'"),
        ({"hidden_bias": [1.0]}, "a row per feature"),
        ({"output_weights": [float("nan")] * 9}, "NaN"),
        ({"format_version": 2}, "format_version"),
    ],
)
def test_a_broken_model(tmp_path, change, message):
    document = json.loads((ROOT / "vfit/localize/models/learned.json").read_text()) | change
    (tmp_path / "m.json").write_text(json.dumps(document))
    assert message in vfit("localize", "a.c", "--model", tmp_path / "m.json", status=2)


def test_chosen_operators_feed_back_and_are_flagged(exhaustive, tmp_path):
    chosen = read_json(exhaustive / "operators.json", "study")["operators"]
    options = ("--operators", exhaustive / "operators.json", "--stop-at-repair")
    printed = vfit("evaluate", SET, *CHOSEN, *options, "--out", tmp_path)
    assert "Observed 0 tasks" in printed and "learned was trained with other probe" in printed
    scores = json.loads((tmp_path / "scores.json").read_text())
    assert scores["settings"]["operators"] == chosen != []
    assert [len(scores["localizers"][name]["trained_on"]) for name in ("muse", "ochiai")] == [6, 0]


@pytest.mark.parametrize(
    ("study", "options", "table", "rows"),
    [("budget", ["--localizer=muse"], "line", 19), ("ablation", ["--folds=2"], "function", 5)],
)
def test_a_study_of_one_tree(tmp_path, study, options, table, rows):
    printed = vfit("study", study, SET, *CHOSEN, *options, "--repeats=1", "--out", tmp_path)
    assert "Observed 0 tasks" in printed and "Top-1" in printed
    assert len(read_json(tmp_path / f"{study}.json", "study")["tables"][table]) == rows
    assert len(rows_of(tmp_path / f"{study}-{table}.csv")) == rows
    assert "Top-1" in "".join(ElementTree.parse(tmp_path / f"{study}.svg").getroot().itertext())


def test_studies_of_several_trees(abs_tree, tmp_path):
    (twin := tmp_path / "$twin$").symlink_to(abs_tree)
    assert "given twice" in vfit("study", "realism", abs_tree, twin, "--out", tmp_path, status=2)
    twin.unlink()
    run("cp", "-r", abs_tree, twin)
    tables = vfit_json("study", "realism", abs_tree, twin, "--out", tmp_path)["tables"]
    assert [row["dataset"] for row in tables["faults"]] == ["tree", "$twin$"]
    # All of its faults remove code, which no probe puts back.
    assert tables["faults"][0]["undone"] == 0
    assert tables["agreement"][0]["tau_exam"] == pytest.approx(1)
    found = vfit_json("study", "intuition", abs_tree, twin, "--out", tmp_path)["tables"]
    assert found["results"][0]["both"] == tables["faults"][0]["intuition_by_results"]
    assert "$twin$, by paths" in (tmp_path / "intuition.svg").read_text()
