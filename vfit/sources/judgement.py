"""A candidate as the pipeline knows it, and what is decided about it."""

import math
from dataclasses import dataclass, field

from vfit.errors import VfitError
from vfit.store.records import Outcome
from vfit.tasks.documents import Files
from vfit.tasks.fault import EvidenceLevel


@dataclass(frozen=True, slots=True)
class CandidateEntry:
    type: str
    number: int
    edit: str
    """A hash of it."""
    summary: str = ""
    """The edit in short, for the log."""
    known: "Judgement | None" = None
    """The candidate's judgement, if that takes no work."""
    family_edit: str = ""
    """A hash that the same edit has in each near-copy of the base."""

    @property
    def name(self) -> str:
        return f"{self.type}_{self.number}"


@dataclass(frozen=True)
class Judgement:
    outcome: Outcome
    reason: str
    files: Files = field(default_factory=dict)
    """A task's files, by their path in the tree. The definition comes last."""
    shared_files: Files = field(default_factory=dict)
    """The files that other tasks may rely on too."""
    log: str = ""
    budget_used: int = 0
    steps_unconfirmed: int = 0
    level: EvidenceLevel = EvidenceLevel.TESTED
    """A task's level of evidence."""
    lacks_tests: bool = False
    """Whether it is a task that has no passing test, or no failing one."""
    is_provisional: bool = False
    """Whether the next run should judge the candidate again."""
    family_edit: str = ""
    """A hash of a task's fault, if only judging shows it. A family gets one task for each."""

    @property
    def is_headline_task(self) -> bool:
        return self.outcome is Outcome.TASK and not self.lacks_tests


class Dropped(Exception):
    """The candidate gives no task."""

    def __init__(self, outcome: Outcome, reason: str) -> None:
        super().__init__(reason)
        self.outcome = outcome


class BaseRefuted(VfitError):
    """A run of the base fails."""

    log = ""


@dataclass(frozen=True)
class VerifierBudget:
    """What is left of a base's verifier effort. It counts mutants, so load does not change it."""

    survivors: int
    unconfirmed_steps: tuple[int, ...] = ()
    """The lengths of the pinned runs that no verifier got through."""

    def after(self, budget_used: int, steps_unconfirmed: int) -> "VerifierBudget":
        steps = (steps_unconfirmed,) if steps_unconfirmed else ()
        return VerifierBudget(self.survivors - budget_used, self.unconfirmed_steps + steps)

    def acts_like(self, other: "VerifierBudget") -> bool:
        """Whether a `Confirmation` would do the same with either."""
        mine, theirs = (
            (budget.survivors > 0, budget.survivors < 0, budget.hopeless_steps)
            for budget in (self, other)
        )
        return mine == theirs

    @property
    def hopeless_steps(self) -> float:
        """A run as long as two that no verifier got through is not put to them."""
        return min(sorted(self.unconfirmed_steps)[1:], default=math.inf)
