"""However a base is shared out, its candidates end as they do one after the other."""

from dataclasses import replace
from random import Random
from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from vfit.generate.judgement import Judgement
from vfit.generate.ledger import Ledger, Listing
from vfit.generate.records import BaseRecord, Report, Result
from vfit.generate.settings import Settings
from vfit.generate.spreading import Agenda
from vfit.generate.units import Guess, Unfinished, Unit
from vfit.sandbox.limits import Limits
from vfit.workers.pool import Ended

RECORD = BaseRecord(base="b", outcome=Result.PROVED, reason="", category="c", name="b")
# What a candidate is like: found by the search, by a verifier alone, undecidable, or a long run.
NATURES = st.lists(
    st.tuples(st.sampled_from("AB"), st.sampled_from([*"fvu", 10, 20, 30])), min_size=1
)


def judge(nature, survivors, hopeless):
    if nature == "f":
        return Judgement(Result.TASK, "")
    if nature in ("v", "u"):
        if survivors <= 0:
            return Judgement(Result.SURVIVED, "")
        outcome, cost = (Result.TASK, 1) if nature == "v" else (Result.UNDECIDED, 4)
        return Judgement(outcome, "", budget_used=cost)
    if nature >= hopeless:
        return Judgement(Result.TIMEOUT, "not asked")
    return Judgement(Result.TIMEOUT, "", steps_unconfirmed=nature)


def one_after_the_other(natures, cap, survivors):
    found, steps = [], []
    for kind, nature in natures:
        if [each[:2] for each in found].count((kind, Result.TASK)) == cap:
            found.append((kind, Result.OVER_CAP, "not tried, as --max-per-type was reached"))
            continue
        judgement = judge(nature, survivors, [*sorted(steps), 99, 99][1])
        survivors -= judgement.budget_used
        steps += [judgement.steps_unconfirmed] * bool(judgement.steps_unconfirmed)
        found.append((kind, judgement.outcome, judgement.reason))
    return found


def share_of(unit, natures, most):
    ledger = unit.share.ledger
    while (entry := ledger.next) and (most := most - 1) >= 0:
        assumed = ledger.allowance
        judgement = judge(natures[entry.number][1], assumed.survivors, assumed.hopeless_steps)
        yield Guess(entry.name, assumed, ledger.settle(ledger.report(entry, judgement)))
        list(ledger.advance())
    yield Ended()


def handed_back(natures, cap=None, survivors=0, slots=2, size=2):
    settings = Settings((), (), Limits(1, 1), max_per_type=cap, survivor_budget=survivors)
    entries = [Listing(kind, n, str(n), None, False, "") for n, (kind, _) in enumerate(natures)]
    first = Unit(SimpleNamespace(label="b"), RECORD, {}, settings)
    agenda = Agenda(iter([first]), SimpleNamespace(slots=slots, splits_work=True), 0)
    assert len(list(agenda)) == 1
    for message in Unfinished(RECORD, Ledger("b", entries, {}, settings), (), 1, size), Ended():
        assert list(agenda.settled(first, message)) == []
    return agenda


@given(NATURES, st.none() | st.integers(1, 3), st.integers(0, 6), st.integers(1, 4), st.integers())
def test_shares_in_any_order(natures, cap, survivors, slots, seed):
    random, settled = Random(seed), []
    agenda = handed_back(natures, cap, survivors, slots, random.randint(1, 5))
    while running := [(unit, share_of(unit, natures, random.randint(1, 5))) for unit in agenda]:
        while running:
            unit, messages = each = random.choice(running)
            settled += agenda.settled(unit, message := next(messages))
            running = [e for e in running if e is not each or not isinstance(message, Ended)]
    *reports, last, end = settled
    records = [(each.record.type, each.record.outcome, each.record.reason) for each in reports]
    assert records == one_after_the_other(natures, cap, survivors)
    assert last.record.finished and end == Ended()


def test_a_share_that_overturns_the_proof_or_breaks_off_ends_the_base():
    natures = [("A", "f")] * 6
    overturned = Report(replace(RECORD, outcome=Result.DISAGREEMENT))
    for messages in [overturned, Ended()], [Ended("it died")]:
        agenda = handed_back(natures)
        first, second = agenda
        settled = [item for each in messages for item in agenda.settled(second, each)]
        for message in Report(RECORD), *share_of(first, natures, 9):
            settled += agenda.settled(first, message)
        assert settled == messages and list(agenda) == []
