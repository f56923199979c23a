"""A job of the pipeline, its queue of candidates, and the messages that it sends back."""

import math
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from vfit.sources.judgement import CandidateEntry, Judgement, VerifierBudget
from vfit.sources.source import OpenJudge, Policy
from vfit.store.records import BaseRecord, CandidateRecord, Outcome
from vfit.store.set_aside import SetAsideTask
from vfit.tasks.documents import Files

_DECIDED_ANEW = (Outcome.OVER_CAP, Outcome.CONFLICT, Outcome.DUPLICATE, Outcome.SPECIFICATION)


@dataclass(frozen=True)
class Judged:
    record: CandidateRecord
    judgement: Judgement
    log: str


class CandidateQueue:
    """The candidates of a base in their seeded order.

    A judgement depends on earlier ones in two ways only: the caps on tasks, and the budget. So
    one that was made ahead of its turn holds, if the budget that it assumed acts like the true one.
    """

    def __init__(
        self,
        base: str,
        entries: Iterable[CandidateEntry],
        known: Mapping[str, CandidateRecord],
        policy: Policy,
        in_family: Mapping[str, str] | None = None,
    ) -> None:
        """`known` is what earlier runs found, and `in_family` as in `BaseJob`."""
        self._in_family = in_family or {}
        self.budget = VerifierBudget(policy.survivor_budget)
        self._base, self._waiting, self._policy = base, deque(entries), policy
        self._known = {name: record for name, record in known.items() if self._still_holds(record)}
        tasks = {name: record for name, record in known.items() if record.outcome is Outcome.TASK}
        self._published = {task.edit: name for name, task in tasks.items() if task.edit}
        self._tasks = Counter(entry.type for entry in self._waiting if entry.name in tasks)

    @property
    def next(self) -> CandidateEntry | None:
        """The candidate to judge, once `advance` has run."""
        return self._waiting[0] if self._waiting else None

    @property
    def tasks_wanted(self) -> float:
        return (self._policy.max_tasks or math.inf) - self._tasks.total()

    def advance(self) -> Iterator[Judged]:
        """Past all that need no judging. It gives those that had no outcome yet."""
        while entry := self.next:
            if entry.name in self._known:
                self._spend(self._known[self._waiting.popleft().name])
            elif judgement := self._without_judging(entry):
                yield self.settle(self.judged(entry, judgement))
            else:
                return

    def settle(self, judged: Judged) -> Judged:
        """Takes the outcome of `next`."""
        self._tasks[self._waiting.popleft().type] += judged.record.outcome is Outcome.TASK
        self._spend(judged.record)
        return judged

    def judged(self, entry: CandidateEntry, judgement: Judgement, seconds: float = 0) -> Judged:
        if twin := self._in_family.get(judgement.family_edit):
            judgement = Judgement(Outcome.DUPLICATE, f"another task has the same bug: {twin}")
        is_task = judgement.outcome is Outcome.TASK
        record = CandidateRecord(
            base=self._base,
            outcome=judgement.outcome,
            reason=judgement.reason,
            settings=self._policy.candidate_key,
            cpu_seconds=seconds,
            type=entry.type,
            number=entry.number,
            edit=entry.edit,
            budget_used=judgement.budget_used,
            steps_unconfirmed=judgement.steps_unconfirmed,
            level=judgement.level if is_task else None,
            family_edit=(entry.family_edit or judgement.family_edit) if is_task else "",
            is_provisional=judgement.is_provisional,
        )
        return Judged(record, judgement, f"{entry.summary}\n{judgement.log}")

    def open_entries(self) -> Iterator[CandidateEntry]:
        """The candidates that may yet need judging."""
        unknown = (entry for entry in self._waiting if entry.name not in self._known)
        return (entry for entry in unknown if not self._without_judging(entry))

    def part(self, entries: Iterable[CandidateEntry]) -> "CandidateQueue":
        """One that takes only these open entries, as if the others changed nothing."""
        part = copy(self)
        part._waiting, part._tasks = deque(entries), self._tasks.copy()
        part._known, part._published = {}, {}
        return part

    def _without_judging(self, entry: CandidateEntry) -> Judgement | None:
        if entry.known:
            return entry.known
        if twin := self._published.get(entry.edit):  # of another type, from another run
            return Judgement(Outcome.DUPLICATE, f"the same program as {twin}")
        if twin := self._in_family.get(entry.family_edit):
            return Judgement(Outcome.DUPLICATE, f"the same edit as {twin}, of a near-copy")
        if self._tasks[entry.type] >= (self._policy.max_per_type or math.inf):
            return Judgement(Outcome.OVER_CAP, "not tried, as --max-per-type was reached")
        if self.tasks_wanted <= 0:
            return Judgement(Outcome.OVER_CAP, "not tried, as there were enough")
        return None

    def _spend(self, record: CandidateRecord) -> None:
        if record.settings == self._policy.candidate_key:
            self.budget = self.budget.after(record.budget_used, record.steps_unconfirmed)

    def _still_holds(self, record: CandidateRecord) -> bool:
        is_current = record.settings == self._policy.candidate_key and not record.is_provisional
        return record.outcome is Outcome.TASK or (
            is_current and record.outcome not in _DECIDED_ANEW
        )


@dataclass(frozen=True)
class BaseJob:
    """The work on a whole base, or on a share of its candidates."""

    open_judge: OpenJudge
    record: BaseRecord
    """The base's place in the tree, and its proof if that of an earlier run still holds."""
    known: Mapping[str, CandidateRecord]
    """What earlier runs found."""
    policy: Policy
    wanted: frozenset[str] = frozenset()
    """The signatures of faults that have contributed fixes. They are tried first."""
    in_family: Mapping[str, str] = field(default_factory=dict)
    """The tasks of the base's near-copies, by their `family_edit`."""
    to_reassess: Mapping[str, Files] = field(default_factory=dict)
    """The files of its tasks whose level may now be another, by the candidate's name."""
    earlier: BaseRecord | None = None
    """The record of the base for which the known tasks were made, if it has changed since."""
    to_replay: Mapping[str, Files] = field(default_factory=dict)
    """The files of those tasks, by the candidate's name, if they may hold in spite of that."""
    set_aside: Sequence[SetAsideTask] = ()
    """The base's tasks that may come back, with the newest first."""
    turn: float = math.inf
    """The seconds of the time budget that the job may use before it hands the rest back."""
    seconds: float = math.inf
    """The seconds that the job may judge before it hands the rest back, to be shared out."""
    share: CandidateQueue | None = None
    memo: Any = None
    """The memo of the judge in the base's first job, if this job is a share."""


@dataclass(frozen=True)
class BaseUpdate:
    record: BaseRecord
    log: str = ""


@dataclass(frozen=True)
class BaseReady:
    """The base is usable and has its candidates. Only now may its tasks be set aside."""

    record: BaseRecord
    log: str
    outdated: Mapping[str, str]
    """The known candidates whose outcome no longer holds, by name, each with the reason."""
    returning: Sequence[SetAsideTask]
    renamed_edits: Mapping[str, str]
    """The keys of edits, by the keys that the known candidates have instead."""


@dataclass(frozen=True)
class Unfinished:
    """The last message of a base's first job, if it hands candidates back."""

    record: BaseRecord
    queue: CandidateQueue
    memo: Any
    seconds_per_share: float
    entries_per_share: int
    finished: str
    """What the record says once all shares have ended."""


@dataclass(frozen=True)
class JudgedEarly:
    """A candidate that a share judged ahead of its turn."""

    assumed: VerifierBudget
    judged: Judged


Message = BaseUpdate | BaseReady | Judged | Unfinished | JudgedEarly
