"""How bases take turns under a time budget."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support import ENDLESS, generate, vfit_json, write
from vfit.errors import InputError
from vfit.pipeline.jobs import BaseJob, Judged, Unfinished
from vfit.pipeline.turns import Turns, parse_duration
from vfit.sources.judgement import Judgement
from vfit.store.records import BaseRecord, Outcome
from vfit.tasks.inputs import Entry
from vfit.workers.pool import Ended

UNFINISHED = Unfinished(None, None, None, 1, 1, "")


def turns_of(labels, left, slots):
    """A label's first letter is its category, and its second its family."""

    def plan(entry):
        named = {"category": entry.category, "name": entry.name, "family": entry.label[1]}
        record = BaseRecord(base=entry.label, outcome=Outcome.UNDECIDED, reason="", **named)
        return BaseJob(None, record, {}, None)

    entries = [Entry(Path(e), Path(e), e, e[0], e) for e in labels]
    return Turns(entries, plan, SimpleNamespace(left=left, seconds_left=lambda: None), slots)


def test_every_base_has_a_turn_before_any_has_a_second():
    turns, order = turns_of(["ap", "aq", "ar", "bs"], 100, 1), []
    for _ in range(8):
        order.append(job := next(turns))
        assert turns.makes_way(job, UNFINISHED) and turns.makes_way(job, Ended())
    labels = [job.record.base for job in order]
    assert labels == ["ap", "bs", "aq", "ar"] * 2 and order[0].turn == 25


def test_each_family_has_a_turn_before_any_has_a_second_and_those_with_tasks_go_on():
    turns, order = turns_of(["ap1", "ap2", "ap3", "aq1", "aq2", "aq3"], 100, 1), []
    for job in turns:
        order.append(label := job.record.base)
        if label[1] == "q":
            turns.note(label, Judged(None, Judgement(Outcome.TASK, ""), ""))
        turns.note(label, Ended())
    assert order == ["ap1", "aq1", "aq2", "aq3", "ap2", "ap3"]


def test_where_time_is_short_half_of_it_goes_to_the_base_that_gave_most():
    turns, order = turns_of([f"a{each}" for each in "pqrstuvwxyz"], 2, 1), []
    for _ in range(7):
        order.append(label := (job := next(turns)).record.base)
        if label == "aq":
            turns.note(label, Judged(None, Judgement(Outcome.TASK, ""), ""))
        assert turns.makes_way(job, UNFINISHED) and turns.makes_way(job, Ended())
    assert order == ["ap", "aq", "aq", "aq", "ar", "aq", "as"]


def test_near_copies_never_run_together_and_keep_their_order():
    turns = turns_of(["ap1", "ap2", "ap3", "aq"], float("inf"), 4)
    assert [job.record.base for job in turns] == ["ap1", "aq"]
    for ended, following in ("ap1", "ap2"), ("ap2", "ap3"):
        turns.note(ended, Ended())
        assert [job.record.base for job in turns] == [following]


def test_durations():
    texts = ["90", "90s", "1.5m", "2 H", "1h30m", "30min"]
    assert list(map(parse_duration, texts)) == [90, 90, 90, 7200, 5400, 1800]
    for text in "", "0", "-5", "soon", "1h30", "1,5h", "nan":
        with pytest.raises(InputError, match="--time-budget"):
            parse_duration(text)


def test_the_budget_ends_a_run_and_every_base_is_counted(tmp_path):
    for name in "abc":
        write(tmp_path / "in" / f"{name}.c", f"int {name}; {ENDLESS}")
    options = ["--out", tmp_path / "tree", "--time-budget", "2s", "--time-limit", 600]
    said = generate(tmp_path / "in", *options, timeout=120)
    assert "The time budget is spent" in said
    assert vfit_json("stats", tmp_path / "tree")["total"]["bases"] == {"undecided": 3}
