"""A unit of `generate`'s work, and what it hands back beside reports. All of it can be pickled."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from vfit.generate.confirmation import Allowance
from vfit.generate.ledger import Ledger
from vfit.generate.records import BaseRecord, CandidateRecord, Report, Withdrawal
from vfit.generate.settings import Settings
from vfit.tasks.base import Base
from vfit.verify.panel import Answers


@dataclass(frozen=True)
class Share:
    """Some candidates of a base whose first unit has proved and explored it."""

    ledger: Ledger
    answers: tuple[Answers, ...]
    """What verifiers told that exploration. With them, each share has the same inputs."""


@dataclass(frozen=True)
class Unit:
    base: Base
    record: BaseRecord
    """Its place in the tree, and its proof if an earlier run's still holds."""
    known: Mapping[str, CandidateRecord]
    """What earlier runs found."""
    settings: Settings
    wanted: frozenset[str] = frozenset()
    """The signatures of faults that have contributed fixes. They are tried first."""
    seconds: float = math.inf
    """After judging for so long, it hands the rest back. No outcome depends on this."""
    share: Share | None = None


@dataclass(frozen=True)
class Unfinished:
    """From the first unit of a base, in place of its last report."""

    record: BaseRecord
    ledger: Ledger
    answers: tuple[Answers, ...]
    seconds_per_unit: float
    entries_per_unit: int


@dataclass(frozen=True)
class Guess:
    """From a share: a report that was made ahead of its turn."""

    name: str
    assumed: Allowance
    report: Report


Message = Report | Withdrawal | Unfinished | Guess
