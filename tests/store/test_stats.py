"""`vfit stats` on a tree with its journal, on a clone and on an archive."""

import shutil
import tarfile

import pytest

from tests.made_up import write_task
from tests.support import vfit
from vfit import api
from vfit.store.funnel import runs_by_type, seconds_by_type
from vfit.store.records import Outcome
from vfit.store.tallies import Tally, TypeTally

COUNTS = ("total", "fault_types", "categories", "runs", "run_seconds", "bases_without_record")


def base(outcome, seconds=0.0, **types):
    own = {name: TypeTally(candidates, {}, 2.0) for name, candidates in types.items()}
    return Tally("c", "b", outcome, own, seconds)


def test_table_2_and_figure_6_of_v_fit():
    tallies = [
        base(Outcome.TIMEOUT),
        base(Outcome.OUT_OF_MEMORY),
        base(Outcome.UNSAFE),
        base(Outcome.PROVED, 5, MIA={Outcome.TASK: 2, Outcome.SAFE: 1}, MVAV={Outcome.SAFE: 4}),
        base(Outcome.PROVED, 1, MIA={Outcome.TASK: 1, Outcome.TIMEOUT: 1}),
    ]
    assert {name: list(row.values()) for name, row in runs_by_type(tallies).items()} == {
        "MIA": [2, 1, 2, 2, 1, 5, 3],
        "MVAV": [1, 1, 3, 2, 0, 4, 0],
    }
    assert seconds_by_type(tallies) == {"MIA": [3, 7]}


@pytest.fixture
def tree(abs_tree, tmp_path):
    return shutil.copytree(abs_tree, tmp_path / "tree")


def counts(tree):
    return {key: value for key, value in api.stats(tree).items() if key in COUNTS}


def test_a_clone_and_an_archive_keep_the_outcomes(tree, tmp_path):
    expected = counts(tree)
    assert expected["total"]["cpu_seconds"] > 0 == expected["bases_without_record"]
    api.export(api.load_tree(tree), tmp_path / "all.tar.gz", witnesses=False)
    with tarfile.open(tmp_path / "all.tar.gz") as archive:
        archive.extractall(tmp_path)
    api.index(tree)
    shutil.rmtree(tree / ".vfit")
    api.index(tree)
    assert counts(tree) == counts(tmp_path / "vfit-tasks") == expected
    assert "Base proved" in vfit("stats", tree, "--plot", tmp_path / "cost.svg")
    assert "CPU seconds for a base" in (tmp_path / "cost.svg").read_text()


def test_a_record_that_no_longer_fits_the_tasks_is_not_used(tree):
    api.index(tree)
    shutil.rmtree(tree / ".vfit")
    api.load_tree(tree)[0].path.unlink()
    found = counts(tree)
    assert found["total"]["candidates"] == {"task": 3} and found["bases_without_record"] == 1


def test_a_tree_without_any_record_shows_its_tasks(tmp_path):
    for number in 1, 2:
        write_task(tmp_path, "first", number)
    write_task(tmp_path, "second", kind="MFC")
    assert {name: row["tasks"] for name, row in counts(tmp_path)["runs"].items()} == {
        "MFC": 1,
        "MIA": 2,
    }
    assert "For 2 bases the tree has only the tasks" in vfit("stats", tmp_path)
    assert "no record" in vfit("stats", tmp_path, "--plot", tmp_path / "cost.svg", status=2)
