"""Takes the candidates of a base in their seeded order, and knows what each may depend on.

A judgement depends on earlier ones in two ways only: the cap of its type, and the allowance. So
one that was made ahead of its turn holds, if the allowance that it assumed acts like the true one.
"""

import math
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass

from vfit.generate.confirmation import Allowance
from vfit.generate.judgement import Judgement
from vfit.generate.records import CandidateRecord, Report, Result
from vfit.generate.settings import Settings


@dataclass(frozen=True)
class Listing:
    """A candidate, without its syntax."""

    type: str
    number: int
    edit: str
    duplicate_of: str | None
    unguards_a_check: bool
    summary: str
    """Of the edit, for the log."""

    @property
    def name(self) -> str:
        return f"{self.type}_{self.number}"


class Ledger:
    def __init__(
        self,
        base: str,
        entries: Iterable[Listing],
        known: Mapping[str, CandidateRecord],
        settings: Settings,
    ) -> None:
        """`known` is what earlier runs found."""
        self.allowance = Allowance(settings.survivor_budget)
        self._base, self._waiting = base, deque(entries)
        self._key, self._cap = settings.candidate_key, settings.max_per_type or math.inf
        self._known = {name: each for name, each in known.items() if self._still_holds(each)}
        tasks = [each for each in known.values() if each.outcome is Result.TASK]
        self._published = {each.edit: each.name for each in tasks}
        self._tasks = Counter(each.type for each in tasks)

    @property
    def next(self) -> Listing | None:
        """After `advance`, the one to judge."""
        return self._waiting[0] if self._waiting else None

    def advance(self) -> Iterator[Report]:
        """Past all that need no judging, with a report for those that had no outcome yet."""
        while entry := self.next:
            if entry.name in self._known:
                self._spend(self._known[self._waiting.popleft().name])
            elif judgement := self._without_judging(entry):
                yield self.settle(self.report(entry, judgement))
            else:
                return

    def settle(self, report: Report) -> Report:
        """Takes the report on `next`."""
        assert isinstance(report.record, CandidateRecord)
        self._tasks[self._waiting.popleft().type] += report.record.outcome is Result.TASK
        self._spend(report.record)
        return report

    def report(self, entry: Listing, judgement: Judgement) -> Report:
        record = CandidateRecord(
            base=self._base,
            outcome=judgement.outcome,
            reason=judgement.reason,
            settings=self._key,
            type=entry.type,
            number=entry.number,
            edit=entry.edit,
            budget_used=judgement.budget_used,
            steps_unconfirmed=judgement.steps_unconfirmed,
        )
        return Report(record, f"{entry.summary}\n{judgement.log}")

    def open_entries(self) -> Iterator[Listing]:
        """Those that may yet need judging."""
        unknown = (each for each in self._waiting if each.name not in self._known)
        return (each for each in unknown if not self._without_judging(each))

    def part(self, entries: Iterable[Listing]) -> "Ledger":
        """One that takes only these open entries, as if the others changed nothing."""
        part = copy(self)
        part._waiting, part._tasks = deque(entries), self._tasks.copy()
        part._known, part._published = {}, {}
        return part

    def _without_judging(self, entry: Listing) -> Judgement | None:
        if entry.unguards_a_check:
            return Judgement(
                Result.SPECIFICATION, "an assertion or assumption would lose its guard"
            )
        # A published twin is of another type, from another run.
        if twin := entry.duplicate_of or self._published.get(entry.edit):
            return Judgement(Result.DUPLICATE, f"the same program as {twin}")
        if self._tasks[entry.type] >= self._cap:
            return Judgement(Result.OVER_CAP, "not tried, as --max-per-type was reached")
        return None

    def _spend(self, record: CandidateRecord) -> None:
        if record.settings == self._key:
            self.allowance = self.allowance.after(record.budget_used, record.steps_unconfirmed)

    def _still_holds(self, record: CandidateRecord) -> bool:
        if record.outcome in (
            Result.OVER_CAP,
            Result.CONFLICT,
            Result.DUPLICATE,
            Result.SPECIFICATION,
        ):
            return False
        return record.outcome is Result.TASK or record.settings == self._key
