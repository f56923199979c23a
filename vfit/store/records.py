"""The one outcome in which each base and each candidate ends."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from vfit.tasks.fault import EvidenceLevel
from vfit.tasks.tree import BaseFolder
from vfit.verify.panel import Answers
from vfit.verify.verifier import Verdict

PROGRAMS = "programs"
"""The first source of faults, and the only one whose bases are put to verifiers."""


class Outcome(StrEnum):
    # Of a base
    PROVED = "proved"
    TRUSTED = "trusted"
    TESTED = "tested"
    UNUSABLE = "unusable"
    UNSAFE = "unsafe"
    # Of a candidate
    TASK = "task"
    OVER_CAP = "over-cap"
    DOES_NOT_COMPILE = "does-not-compile"
    UNREACHABLE = "unreachable"
    SAFE = "safe"
    SURVIVED = "survived"
    UNDEFINED = "undefined-behaviour"
    SPECIFICATION = "changes-specification"
    NO_TRUTH = "no-truth"
    UNSTABLE = "unstable"
    EXCLUDED = "excluded"
    CONFLICT = "conflict"
    # Of either
    DUPLICATE = "duplicate"
    TIMEOUT = "timeout"
    OUT_OF_MEMORY = "out-of-memory"
    UNDECIDED = "undecided"
    DISAGREEMENT = "disagreement"
    ERROR = "error"


USABLE = frozenset({Outcome.PROVED, Outcome.TRUSTED, Outcome.TESTED})
"""Such a base gets candidates."""
FAILURES = frozenset({Outcome.CONFLICT, Outcome.DISAGREEMENT, Outcome.ERROR})
"""The outcomes that need the user's attention, and make the run fail."""


def without_verdict(answers: Answers) -> Outcome:
    if answers.saying(Verdict.TIMEOUT):
        return Outcome.TIMEOUT
    return Outcome.OUT_OF_MEMORY if answers.saying(Verdict.OUT_OF_MEMORY) else Outcome.UNDECIDED


@dataclass(frozen=True)
class Making:
    """A command that made tasks. It names no folder by its absolute path."""

    command: str
    specs: dict[str, str] = field(default_factory=dict)
    """The texts of the user's own specs and template, by their file names."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Record:
    base: str
    """The base's label."""
    outcome: Outcome
    reason: str
    settings: str = ""
    """The key of the settings under which the outcome holds."""
    cpu_seconds: float = 0.0
    """Spent since the base's previous record."""
    log: str = ""


@dataclass(frozen=True, kw_only=True, slots=True)
class BaseRecord(Record):
    category: str
    name: str
    source: str = PROGRAMS
    """The name of its source of faults."""
    path: str = ""
    fingerprint: str = ""
    """A hash of all that its tasks may depend on."""
    reads: str = ""
    """A hash of a project's description, its tests' names and the files that are read."""
    proved_by: Mapping[str, str] = field(default_factory=dict)
    """Verifiers and their versions."""
    finished: str = ""
    """The key of the settings under which every candidate has its outcome."""
    not_native: str = ""
    """Why it cannot run natively, if it cannot."""
    unparsed: tuple[str, ...] = ()
    """Functions that Coccinelle could not parse, and which therefore got no faults."""
    notes: tuple[str, ...] = ()
    """What else the user should know, such as a test that is flaky."""
    tests: int = 0
    tests_left_out: int = 0
    """How many of the base's own tests are not used."""
    family: str = ""
    """The `sha256` of the first of its near-copies, or its own. Empty if its source has none."""
    sketch: str = ""
    """What its near-copies are found by."""

    @property
    def folder(self) -> BaseFolder:
        return BaseFolder(self.category, self.name)

    def remarks(self) -> list[str]:
        """What the user should know of the base besides its outcome, a line each."""
        remarks = list(self.notes)
        if names := ", ".join(self.unparsed):
            remarks.append(f"Coccinelle could not parse, so no faults in: {names}")
        return [f"{self.base}: {remark}" for remark in remarks]

    def is_same_as(self, other: "BaseRecord") -> bool:
        """Whether the base is unchanged in all that a task depends on."""
        return self.fingerprint == other.fingerprint != "" or self.reads == other.reads != ""


@dataclass(frozen=True, kw_only=True, slots=True)
class CandidateRecord(Record):
    type: str
    number: int
    edit: str
    """A hash, which shows if a changed spec gave the number to another edit."""
    budget_used: int = 0
    steps_unconfirmed: int = 0
    """The length of a pinned run that no verifier got through."""
    level: EvidenceLevel | None = None
    """A task's level of evidence."""
    family_edit: str = ""
    """A hash that a task's edit has in each near-copy of the base."""
    is_provisional: bool = False
    """Whether load on the machine may have caused the outcome, so that it is tried again."""

    @property
    def name(self) -> str:
        return f"{self.type}_{self.number}"
