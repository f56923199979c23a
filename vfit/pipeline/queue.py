"""Takes the candidates of a base in their seeded order, and knows what each may depend on.

A judgement depends on earlier ones in two ways only: the caps on tasks, and the budget. So
one that was made ahead of its turn holds, if the budget that it assumed acts like the true one.
"""

import math
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass

from vfit.sources.judgement import CandidateEntry, Judgement, VerifierBudget
from vfit.sources.source import Policy
from vfit.store.records import CandidateRecord, Outcome

_DECIDED_ANEW = (Outcome.OVER_CAP, Outcome.CONFLICT, Outcome.DUPLICATE, Outcome.SPECIFICATION)


@dataclass(frozen=True)
class Judged:
    record: CandidateRecord
    judgement: Judgement
    log: str


class CandidateQueue:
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
        self._known = {name: each for name, each in known.items() if self._still_holds(each)}
        tasks = {name: each for name, each in known.items() if each.outcome is Outcome.TASK}
        self._published = {each.edit: name for name, each in tasks.items() if each.edit}
        self._tasks = Counter(entry.type for entry in self._waiting if entry.name in tasks)

    @property
    def next(self) -> CandidateEntry | None:
        """After `advance`, the one to judge."""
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
            family_edit=entry.family_edit if is_task else "",
            is_provisional=judgement.is_provisional,
        )
        return Judged(record, judgement, f"{entry.summary}\n{judgement.log}")

    def open_entries(self) -> Iterator[CandidateEntry]:
        """Those that may yet need judging."""
        unknown = (each for each in self._waiting if each.name not in self._known)
        return (each for each in unknown if not self._without_judging(each))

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
