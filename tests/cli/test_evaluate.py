import json
import re
import shutil

import pytest

from tests.made_up import Listener, scores_of
from tests.support import ABS, ENVIRONMENT, ROOT, vfit, write
from vfit import api

NAMES = (
    "tarantula ochiai dstar naish1 naish2 gp13 muse metallaxis path stacktrace "
    "learned learned-extended text nearness random"
)


@pytest.fixture(scope="module")
def out(abs_tree, tmp_path_factory):
    folder = tmp_path_factory.mktemp("evaluated")
    output = vfit("evaluate", abs_tree, "--out", folder, "--write-rankings")
    assert output.endswith(f"The report is {folder / 'report.html'}\n")
    return folder


FIRST = api.Subset(names=["abs_MIA_1"])


def evaluate(tree, **options):
    return scores_of(api.evaluate(tree, **{"lab": Listener(jobs=1), **options}))


def test_all_localizers_run_and_score_agrees(abs_tree, out):
    evaluated = json.loads((out / "scores.json").read_text())["localizers"]
    assert list(evaluated) == NAMES.split()
    folders = [out / "rankings" / name for name in NAMES.split()[:-1]]
    scores = scores_of(api.score_rankings(abs_tree, folders, lab=Listener()))
    for name, scored in scores["localizers"].items():
        assert scored["breakdown"] == evaluated[name]["breakdown"]


def test_one_task_by_hand(abs_tree, out):
    # Without its `if`, absolute() is three statements, of which the first two are faulty. Every
    # test covers them and the call in main; only passing tests reach `return 0`.
    scores = evaluate(abs_tree, subset=FIRST)["localizers"]
    assert (scores["ochiai"]["line"]["mfr"], scores["ochiai"]["line"]["exam"]) == (3, 3 / 5)
    assert (scores["random"]["line"]["mfr"], scores["random"]["line"]["top1"]) == (2, 2 / 5)
    assert scores["nearness"]["line"]["mfr"] == 4


def test_a_second_run_with_fewer_probes_runs_nothing(abs_tree, out):
    evaluate(abs_tree, localizers=["muse"], budget=api.Budget(0.7, 2), lab=(lab := Listener()))
    assert "Observed 0 tasks" in lab


def test_a_damaged_cache_is_filled_again(abs_tree, tmp_path):
    [task] = api.load_tree(abs_tree, names=["abs_MIA_1"])
    first = api.observe(task, cache=tmp_path)
    [file] = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:100])
    assert api.LOCALIZERS["muse"](api.observe(task, cache=tmp_path)) == api.LOCALIZERS["muse"](
        first
    )


def test_an_unobservable_task_is_listed_and_scores_worst_for_all(abs_tree, out, tmp_path):
    tree = shutil.copytree(abs_tree, tmp_path / "tree")
    [file] = tree.rglob("abs_MIA_1.tests.json")
    file.write_text('{"tests": [{"inputs": ["0"], "outcome": "fail"}]}')
    scores = evaluate(tree, subset=api.Subset(["MIA"]))
    assert scores["unobserved"] == [
        {"task": "abs_MIA_1", "reason": "test 1 should fail, but ends normally"}
    ]
    assert {each["line"]["mfr"] for each in scores["localizers"].values()} == {4}


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--localizer=magic", "choose from tarantula"),
        ("--line-ratio=70", "from 0 to 1"),
    ],
)
def test_bad_options(abs_tree, tmp_path, option, message):
    assert message in vfit("evaluate", abs_tree, "--out", tmp_path, option, status=2)


def test_localize_prints_the_ranking_of_evaluate(abs_tree, out):
    [task] = abs_tree.rglob("abs_MIA_1.yml")
    printed = vfit("localize", task, "--localizer", "muse", "--csv")
    assert printed.endswith((out / "rankings/muse/abs_MIA_1.csv").read_text())


def test_localize_finds_its_own_tests(tmp_path):
    output = vfit(
        "localize", write(tmp_path / "a.c", ABS.replace("= -x", "= x")), "--localizer=ochiai"
    )
    assert re.search(r"\n +1 +1 +4 +absolute +result = x;", output), output


def test_localize_asks_a_verifier_for_a_hard_input(tmp_path):
    code = ABS.replace("x < 0", "(x * 2654435761u) >> 1 == 123456789").replace(
        "-100 < x && x < 100", "x > 0"
    )
    code = code.replace("int result = x;", "int result = 1;")
    output = vfit("localize", write(tmp_path / "a.c", code), "--localizer=ochiai")
    assert re.search(r"\n +1 +1 +4 +absolute", output)
    assert "no input was found" in vfit("localize", write(tmp_path / "b.c"), status=1)


def test_the_manuals_formula_works(abs_tree, out, tmp_path, monkeypatch, capsys):
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)[1]
    assert len(example.splitlines()) <= 10
    monkeypatch.setattr(api, "dataset", lambda *_, **__: api.load_tree(abs_tree))
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    assert "abs_MIA_1 3.0" in capsys.readouterr().out
    summary = api.score_rankings(abs_tree, [tmp_path / "jaccard"], subset=FIRST, lab=Listener())
    assert summary.figures("jaccard", "line").means["mfr"] == 3


@pytest.mark.parametrize("ranking", [{"3": 1.0}, {9999: 1.0}, {3: float("nan")}])
def test_the_api_refuses_what_score_would(abs_tree, ranking):
    with pytest.raises(ValueError, match="abs_MIA_1"):
        api.score(api.load_tree(abs_tree, names=["abs_MIA_1"])[0], ranking)


def test_a_task_that_breaks_off_is_listed_and_the_others_are_reported(abs_tree, tmp_path):
    (tmp_path / "clang").write_text("#!/bin/sh\nexit 1\n")
    (tmp_path / "clang").chmod(0o755)
    broken = {**ENVIRONMENT, "PATH": f"{tmp_path}:{ENVIRONMENT['PATH']}"}
    options = {"localizers": ["ochiai"], "lab": Listener(tmp_path / "cache", 1)}
    command = ("evaluate", abs_tree, "--out", tmp_path / "out", "--localizer", "ochiai")
    command += ("--cache", tmp_path / "cache")
    assert "broke off" in vfit(*command, "--name", "abs_MIA_1", env=broken, status=1)
    evaluate(abs_tree, subset=FIRST, **options)
    scores = evaluate(abs_tree, cached_only=True, **options)
    assert scores["localizers"]["ochiai"]["line"]["tasks"] == 1
    assert scores["settings"]["probes_per_line"] == 0
    missing = scores["settings"]["left_out_as_not_cached"]
    vfit(*command, env=broken)
    unobserved = json.loads((tmp_path / "out/scores.json").read_text())["unobserved"]
    assert sum("broke off twice" in task["reason"] for task in unobserved) == missing > 0
