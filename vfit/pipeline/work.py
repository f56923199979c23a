"""What a worker does with a job: check the base, list its candidates, and judge them in turn."""

import math
import time
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace

from vfit.errors import InputError
from vfit.inject.spatch import SpatchFailed
from vfit.pipeline.jobs import (
    BaseJob,
    BaseReady,
    BaseUpdate,
    CandidateQueue,
    Judged,
    JudgedEarly,
    Message,
    Unfinished,
)
from vfit.sandbox.machine import Machine
from vfit.sources.judgement import BaseRefuted, CandidateEntry, VerifierBudget
from vfit.store.records import USABLE, CandidateRecord, Outcome
from vfit.store.set_aside import SetAsideTask
from vfit.tasks.fault import EvidenceLevel

_SETUPS_PER_SHARE = 10
"""A share repeats the set-up, so it should run this many times as long as that takes."""
_SETUPS_PER_TURN = 8
"""The most for a turn that its tasks make longer."""
_WHATEVER_THE_LOAD = {
    *(Outcome.TASK, Outcome.SAFE, Outcome.SURVIVED),
    *(Outcome.UNREACHABLE, Outcome.DOES_NOT_COMPILE),
}
"""The outcomes that stand even though a run passed its wall-time limit meanwhile."""


def work_on(job: BaseJob, machine: Machine) -> Iterator[Message]:
    return _Work(job, machine).messages()


def _seconds_to_judge(turn: float, ready: float, tasks: int) -> float:
    """How long a base may judge, after `ready` seconds of set-up and with `tasks` headline tasks.

    If set-up took its whole turn, the budget cannot reach every base, and should not all go to
    set-up. The base then gets as long again, and a second for each task.
    """
    return (
        max(turn - ready, ready / 2)
        if turn > ready
        else min(ready + tasks, _SETUPS_PER_TURN * ready)
    )


class _Work:
    def __init__(self, job: BaseJob, machine: Machine) -> None:
        self._job, self._judge = job, job.open_judge(job.record, machine)
        self._judge.memo, self._judge.replaces_tasks = job.memo, job.earlier is not None
        self._sandbox, self._clock = machine.sandbox, machine.sandbox.cpu_clock
        self._charged_until, self._started = self._clock(), time.monotonic()
        self._finished = job.policy.key
        """What the record says in the end. Empty if the next run should check the base again."""

    def messages(self) -> Iterator[Message]:
        judge, log = self._judge, ""
        try:
            with judge.resources:
                yield self._update(self._check_base())
                if judge.record.outcome in USABLE and not (yield from self._candidates()):
                    return
        except (InputError, SpatchFailed) as error:
            if self._job.share:  # it worked for the first job, so this says nothing of the base
                raise
            judge.conclude(Outcome.UNUSABLE, str(error), settings="")
            self._finished = ""  # the cause may lie in this machine
        except BaseRefuted as error:
            log = error.log
            if provers := ", ".join(judge.record.proved_by):
                judge.conclude(Outcome.DISAGREEMENT, f"proved by {provers}, but {error}")
            else:
                judge.conclude(Outcome.UNSAFE, str(error))
        judge.record = replace(judge.record, finished=self._finished)
        yield self._update(log)

    def _check_base(self) -> str:
        timeouts, log = self._sandbox.wall_timeouts, self._judge.check_base()
        if self._sandbox.wall_timeouts > timeouts:
            self._judge.record, self._finished = replace(self._judge.record, settings=""), ""
        return log

    def _candidates(self) -> Generator[Message, None, bool]:
        """Gives whether every candidate of the base has its outcome."""
        job, judge = self._job, self._judge
        # A share repeats the set-up, and also the try at a proof if there is none.
        start = time.monotonic() if judge.record.proved_by else self._started
        entries, log = judge.prepare(job.wanted)
        known = dict(job.known)
        yield self._update(log) if job.share else self._prepared(entries, known, log)
        setup = time.monotonic() - start
        yield from self._reassessed(known)
        queue = job.share or CandidateQueue(
            job.record.base, entries, known, job.policy, job.in_family
        )
        start, judged = time.monotonic(), 0
        ready, tasks = start - self._started, 0
        yield from self._advance(queue)
        while queue.next:
            turn = _seconds_to_judge(job.turn, ready, tasks)
            if judged and (spent := time.monotonic() - start) > min(job.seconds, turn):
                seconds = max(min(job.seconds, turn), _SETUPS_PER_SHARE * setup)
                size = math.ceil(seconds * judged / spent)
                if not job.share:
                    yield Unfinished(judge.record, queue, judge.memo, seconds, size, self._finished)
                return False
            timeouts = self._sandbox.wall_timeouts
            for entry, judgement in judge.judge(
                queue.open_entries(), queue.tasks_wanted, queue.budget
            ):
                has_timed_out = self._sandbox.wall_timeouts > timeouts
                if has_timed_out and judgement.outcome not in _WHATEVER_THE_LOAD:
                    judgement = replace(judgement, is_provisional=True)
                if entry == queue.next:  # else a cap was reached meanwhile
                    assumed, judged = queue.budget, judged + 1
                    outcome = queue.settle(queue.judged(entry, judgement, self._new_cpu_seconds()))
                    tasks += judgement.is_headline_task
                    yield JudgedEarly(assumed, outcome) if job.share else outcome
                    yield from self._advance(queue)
        return not job.share

    def _prepared(
        self, entries: Sequence[CandidateEntry], known: dict[str, CandidateRecord], log: str
    ) -> BaseReady:
        """Brings `known` up to date with the base as it is now."""
        edits = {entry.name: entry.edit for entry in entries}
        renamed = {}
        for name, record in known.items():
            if edit := self._judge.renamed_edits.get(record.edit):
                renamed[record.edit], known[name] = edit, replace(record, edit=edit)
        outdated = self._outdated(edits)
        for name in outdated:
            del known[name]
        returning = []
        for task in self._job.set_aside:
            if task.record and self._holds_again(task, edits):
                rival = known.get(task.record.name)
                if not rival or rival.outcome is not Outcome.TASK:
                    known[task.record.name] = task.record
                    returning.append(task)
        return BaseReady(self._update(log).record, log, outdated, returning, renamed)

    def _outdated(self, edits: dict[str, str]) -> dict[str, str]:
        job, judge = self._job, self._judge
        if job.earlier and not job.earlier.is_same_as(judge.record):
            problems = judge.replay(job.to_replay) if job.to_replay else {}
            reasons = {name: problems.get(name, "its base has changed") for name in job.known}
            return {name: reason for name, reason in reasons.items() if reason}
        has_more_tests = judge.record.tests > (job.earlier or job.record).tests
        outdated = {}
        for name, record in job.known.items():
            if not self._has_its_edit(record, edits):
                outdated[name] = "its fault type now gives other edits"
            elif has_more_tests and record.outcome is not Outcome.TASK:
                outdated[name] = "tests were missing when it was judged"
        return outdated

    def _holds_again(self, task: SetAsideTask, edits: dict[str, str]) -> bool:
        base, record = self._judge.record, task.record
        if not (record and task.holds_for and task.holds_for.is_same_as(base)):
            return False
        lacks_proof = record.level is EvidenceLevel.PROVED and not base.proved_by
        is_taken = record.family_edit in self._job.in_family
        return self._has_its_edit(record, edits) and not (lacks_proof or is_taken)

    def _has_its_edit(self, record: CandidateRecord, edits: dict[str, str]) -> bool:
        is_numbered = record.type in self._judge.numbered_types
        edit = self._judge.renamed_edits.get(record.edit, record.edit)
        return not is_numbered or edits.get(record.name) == edit

    def _reassessed(self, known: dict[str, CandidateRecord]) -> Iterator[Judged]:
        """The tasks whose level was tried again. `known` is brought up to date with them."""
        budget, settings = VerifierBudget(0), self._job.policy.candidate_key
        for name, files in self._job.to_reassess.items():
            if name in known and (judgement := self._judge.reassess(files, budget)):
                budget = budget.after(0, judgement.steps_unconfirmed)
                known[name] = replace(
                    known[name],
                    outcome=judgement.outcome,
                    reason=judgement.reason,
                    settings=settings,
                    cpu_seconds=self._new_cpu_seconds(),
                    level=judgement.level if judgement.outcome is Outcome.TASK else None,
                )
                yield Judged(known[name], judgement, judgement.log)

    def _advance(self, queue: CandidateQueue) -> list[Judged]:
        """A share keeps these to itself, since the client knows best which are over a cap."""
        settled = list(queue.advance())
        return [] if self._job.share else settled

    def _update(self, log: str) -> BaseUpdate:
        return BaseUpdate(replace(self._judge.record, cpu_seconds=self._new_cpu_seconds()), log)

    def _new_cpu_seconds(self) -> float:
        """The CPU seconds that no earlier message holds."""
        before, self._charged_until = self._charged_until, self._clock()
        return self._charged_until - before
