"""What is decided about a candidate."""

from dataclasses import dataclass
from typing import Literal

from vfit.generate.records import Result
from vfit.tasks.source import Source
from vfit.tasks.suite import Test
from vfit.tasks.task import Difficulty, UndefinedBehaviour
from vfit.tasks.truth import Truth


@dataclass(frozen=True)
class Finding:
    """All that a task says about its fault."""

    source: Source
    truth: Truth
    found_by: Literal["search", "verifier"]
    confirmed_by: list[str]
    pinned: bool = False
    undefined_behaviour: UndefinedBehaviour = UndefinedBehaviour.UNCHECKED
    tests: list[Test] | None = None
    difficulty: Difficulty | None = None
    depends_on_compiler: bool | None = None
    """None if GCC did not repeat the tests."""


@dataclass(frozen=True)
class Judgement:
    outcome: Result
    reason: str
    finding: Finding | None = None
    log: str = ""
    budget_used: int = 0
    steps_unconfirmed: int = 0


class Dropped(Exception):
    """The candidate gives no task."""

    def __init__(self, outcome: Result, reason: str) -> None:
        super().__init__(reason)
        self.outcome = outcome
