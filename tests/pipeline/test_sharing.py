"""However a base is shared out, its candidates end as they do one after the other."""

from dataclasses import replace
from random import Random
from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from vfit.pipeline.jobs import BaseJob, BaseUpdate, CandidateQueue, JudgedEarly, Unfinished
from vfit.pipeline.sharing import JobQueue
from vfit.sources.judgement import CandidateEntry, Judgement
from vfit.sources.source import Policy
from vfit.store.records import BaseRecord, Outcome
from vfit.workers.pool import Ended

RECORD = BaseRecord(base="b", outcome=Outcome.PROVED, reason="", category="c", name="b")
# What a candidate is like: found by the search, by a verifier alone, undecidable, or a long run.
NATURES = st.lists(
    st.tuples(st.sampled_from("AB"), st.sampled_from([*"fvu", 10, 20, 30])), min_size=1
)


def judge(nature, survivors, hopeless):
    if nature == "f":
        return Judgement(Outcome.TASK, "")
    if nature in ("v", "u"):
        if survivors <= 0:
            return Judgement(Outcome.SURVIVED, "")
        outcome, cost = (Outcome.TASK, 1) if nature == "v" else (Outcome.UNDECIDED, 4)
        return Judgement(outcome, "", budget_used=cost)
    if nature >= hopeless:
        return Judgement(Outcome.TIMEOUT, "not asked")
    return Judgement(Outcome.TIMEOUT, "", steps_unconfirmed=nature)


def one_after_the_other(natures, cap, survivors):
    found, steps = [], []
    for kind, nature in natures:
        if [each[:2] for each in found].count((kind, Outcome.TASK)) == cap:
            found.append((kind, Outcome.OVER_CAP, "not tried, as --max-per-type was reached"))
            continue
        judgement = judge(nature, survivors, [*sorted(steps), 99, 99][1])
        survivors -= judgement.budget_used
        steps += [judgement.steps_unconfirmed] * bool(judgement.steps_unconfirmed)
        found.append((kind, judgement.outcome, judgement.reason))
    return found


def share_of(job, natures, most):
    queue = job.share
    while (entry := queue.next) and (most := most - 1) >= 0:
        assumed = queue.budget
        judgement = judge(natures[entry.number][1], assumed.survivors, assumed.hopeless_steps)
        yield JudgedEarly(assumed, queue.settle(queue.judged(entry, judgement)))
        list(queue.advance())
    yield Ended()


def handed_back(natures, cap=None, survivors=0, slots=2, size=2):
    policy = Policy(max_per_type=cap, survivor_budget=survivors)
    entries = [CandidateEntry(kind, n, str(n)) for n, (kind, _) in enumerate(natures)]
    first = BaseJob(None, RECORD, {}, policy)
    jobs = JobQueue(iter([first]), SimpleNamespace(slots=slots, splits_work=True), 0)
    assert len(list(jobs)) == 1
    for message in (
        Unfinished(RECORD, CandidateQueue("b", entries, {}, policy), (), 1, size, policy.key),
        Ended(),
    ):
        assert list(jobs.settled(first, message)) == []
    return jobs


@given(NATURES, st.none() | st.integers(1, 3), st.integers(0, 6), st.integers(1, 4), st.integers())
def test_shares_in_any_order(natures, cap, survivors, slots, seed):
    random, settled = Random(seed), []
    jobs = handed_back(natures, cap, survivors, slots, random.randint(1, 5))
    while running := [(job, share_of(job, natures, random.randint(1, 5))) for job in jobs]:
        while running:
            job, messages = each = random.choice(running)
            settled += jobs.settled(job, message := next(messages))
            running = [e for e in running if e is not each or not isinstance(message, Ended)]
    *reports, last, end = settled
    records = [(each.record.type, each.record.outcome, each.record.reason) for each in reports]
    assert records == one_after_the_other(natures, cap, survivors)
    assert last.record.finished and end == Ended()


def test_a_share_that_overturns_the_proof_or_breaks_off_ends_the_base():
    natures = [("A", "f")] * 6
    overturned = BaseUpdate(replace(RECORD, outcome=Outcome.DISAGREEMENT))
    for messages in [overturned, Ended()], [Ended("it died")]:
        jobs = handed_back(natures)
        first, second = jobs
        settled = [item for each in messages for item in jobs.settled(second, each)]
        for message in BaseUpdate(RECORD), *share_of(first, natures, 9):
            settled += jobs.settled(first, message)
        assert settled == messages and list(jobs) == []
