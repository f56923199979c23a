"""What a task says about its fault: who made it, where it is, and what the evidence is."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar, Literal

from vfit.spectra.places import file_and_line
from vfit.tasks.family import project_family, recorded_project
from vfit.tasks.result import Oracle
from vfit.tasks.suite import Test
from vfit.tasks.truth import NO_FUNCTION, Truth

REPLAY = "replay"
"""Stands beside the verifiers' names for a native run under sanitizers."""
GCC = "gcc"
"""Stands beside the verifiers' names for a run of GCC's build."""

REAL = "REAL"
"""The type of each fault that people made."""

SEVERAL = "MULTI"
"""The start of the type of a task with several injected faults. Their number follows."""

EVIDENCE_RULE = 2
"""Goes up when verdicts that counted before count no more."""

FoundBy = Literal["search", "verifier"]

BANDS = ("easy", "medium", "hard", "unknown")
_BAND_LIMITS = (0.5, 0.1)


class Maker(StrEnum):
    COCCINELLE = "coccinelle"
    PROBE_OPERATORS = "probe-operators"
    """Such a fault favours mutation-based localizers, since a probe can undo it."""
    DEFINITION_EDITS = "definition-edits"
    """Such a fault lies in a macro or a table."""
    PEOPLE = "people"


class EvidenceLevel(StrEnum):
    """The levels of evidence, from the highest to the lowest."""

    PROVED = "proved"
    TRUSTED = "trusted"
    TESTED = "tested"

    def meets(self, least: "EvidenceLevel") -> bool:
        return list(EvidenceLevel).index(self) <= list(EvidenceLevel).index(least)


class UndefinedBehaviour(StrEnum):
    NONE = "none"
    UNINITIALIZED = "uninitialized"
    UNCHECKED = "unchecked"


class Label(StrEnum):
    VERIFIER_ONLY = "verifier-only"
    NO_FAILING_TEST = "no-failing-test"
    NO_PASSING_TEST = "no-passing-test"
    COMPILER_DEPENDENT = "compiler-dependent"
    """Some test ends otherwise when GCC builds the program."""
    NEW_FEATURE = "new-feature"
    """The commit looks as if it added to the project, and did not mend it."""


def labels_for(tests: Sequence[Test] | None, depends_on_compiler: bool | None) -> tuple[Label, ...]:
    if tests is None:
        return (Label.VERIFIER_ONLY,)
    outcomes = {test.fails for test in tests}
    missing = {True: Label.NO_FAILING_TEST, False: Label.NO_PASSING_TEST}
    labels = [label for fails, label in missing.items() if fails not in outcomes]
    return (*labels, Label.COMPILER_DEPENDENT) if depends_on_compiler else tuple(labels)


@dataclass(frozen=True)
class Proved:
    """A verifier proves the base, and the mutant has two confirmations."""

    level: ClassVar = EvidenceLevel.PROVED

    proved_by: list[str]
    found_by: FoundBy
    confirmed_by: list[str]
    pinned: bool
    """Whether the verifier was given the failing input."""
    strict: bool
    tools: dict[str, str]
    limits: str
    rule: int = 1
    """The version of the evidence rule that the verdicts are known to meet."""

    @property
    def unguided_verifiers(self) -> set[str]:
        """The verifiers that prove the base, and refute the mutant without a given input."""
        return set() if self.pinned else set(self.proved_by) & set(self.confirmed_by)


@dataclass(frozen=True, kw_only=True)
class Trusted:
    """The base's definition says that it is safe, and the mutant fails in two builds."""

    level: ClassVar = EvidenceLevel.TRUSTED

    confirmed_by: list[str]
    tools: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class Tested:
    """The base passes the tests, and the mutant fails some."""

    __test__ = False  # not one of pytest's
    level: ClassVar = EvidenceLevel.TESTED

    confirmed_by: list[str] = field(default_factory=lambda: ["tests"])
    tools: dict[str, str]


Evidence = Proved | Trusted | Tested
EVIDENCE: dict[EvidenceLevel, type[Evidence]] = {
    Proved.level: Proved,
    Trusted.level: Trusted,
    Tested.level: Tested,
}


@dataclass(frozen=True)
class Difficulty:
    failing_share: float
    inputs: int

    @staticmethod
    def of(failing: int, inputs: int) -> "Difficulty":
        return Difficulty(round(failing / inputs, 4), inputs)


@dataclass(frozen=True)
class Fault:
    type: str
    category: str
    truth: Truth
    base_task: str
    base_sha256: str
    license: str
    evidence: Evidence
    undefined_behaviour: UndefinedBehaviour = UndefinedBehaviour.UNCHECKED
    labels: tuple[Label, ...] = ()
    difficulty: Difficulty | None = None
    made_by: Maker = Maker.COCCINELLE
    oracle: Oracle = Oracle.ASSERTION
    """What judges the tests of a program with input functions. Other tests judge themselves."""
    near_copy_of: str = ""
    """The `base_sha256` of the first near-copy of the base, if that is another program."""
    tells: tuple[str, ...] | None = None
    """What gives it away to a reader. None where that was not looked into."""
    relatives: frozenset[str] = field(default=frozenset(), repr=False, compare=False)
    """The `stated_family` of each base in its family, where the tree shows that there are several.

    No file holds it: `relatives.py` works it out when a tree is read.
    """

    @property
    def project(self) -> str:
        """The name of the project that has the fault. Empty for a single program."""
        if not self.truth.files:
            return ""
        is_recorded = "recording" in self.evidence.confirmed_by
        return recorded_project(self.base_task) if is_recorded else self.category

    @property
    def stated_family(self) -> str:
        """The family as far as the task's own definition tells."""
        if project := self.project:
            return project_family(project)
        return self.near_copy_of or self.base_sha256

    @property
    def family(self) -> str:
        """A hash that is equal for tasks which can give each other away."""
        return min(self.relatives, default="") or self.stated_family

    @property
    def family_marks(self) -> frozenset[str]:
        """The labels and hashes by which an earlier record, such as a model's, may know the family.

        Each source file of a project is a base, whose label is the project's name and its path.
        """
        sources = (f"{self.category}/{name}" for name in self.truth.files)
        return self.relatives | {self.base_task, self.base_sha256, self.stated_family, *sources}

    @property
    def cluster(self) -> str:
        """The family, and in a project also the faulty function, or else the faulty file."""
        truth = self.truth
        if truth.files and truth.function == NO_FUNCTION:
            return self.family + truth.files[file_and_line(truth.lines[0])[0]]
        return self.family + (truth.function if truth.files else "")

    @property
    def is_headline(self) -> bool:
        """Whether its task has both passing and failing tests, and shows no new feature."""
        return set(self.labels) <= {Label.COMPILER_DEPENDENT}

    @property
    def is_strict(self) -> bool:
        """Whether it meets V-FIT's rule with two verifiers or more."""
        return isinstance(self.evidence, Proved) and len(self.evidence.unguided_verifiers) > 1

    @property
    def band(self) -> str:
        """One of BANDS, by how seldom an input makes the mutant fail."""
        if self.difficulty is None:
            return BANDS[-1]
        return BANDS[sum(self.difficulty.failing_share < limit for limit in _BAND_LIMITS)]
