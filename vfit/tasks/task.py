"""A published task."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Literal

from vfit.errors import InputError, VfitError
from vfit.spectra.places import place
from vfit.tasks.base import read_source
from vfit.tasks.diff import apply, reverse
from vfit.tasks.documents import read_bytes
from vfit.tasks.project import hashes_of, read_project
from vfit.tasks.source import DataModel, Source, line_count
from vfit.tasks.suite import Test, read_suite
from vfit.tasks.tree import root_above
from vfit.tasks.truth import Truth

REPLAY = "replay"
"""Stands beside the verifiers' names for a native run under sanitizers."""

EVIDENCE_RULE = 2
"""Goes up when verdicts that counted before count no more."""

BANDS = ("easy", "medium", "hard", "unknown")
_BAND_LIMITS = (0.5, 0.1)


class Kind(StrEnum):
    VERIFICATION = "verification"
    STDIO = "stdio"
    """A program that reads standard input, and whose output is checked."""
    PROJECT = "project"


class Maker(StrEnum):
    COCCINELLE = "coccinelle"
    PROBE_OPERATORS = "probe-operators"
    """Such a fault favours mutation-based localizers, since a probe can undo it."""
    PEOPLE = "people"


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


def labels_for(tests: list[Test] | None, depends_on_compiler: bool | None) -> tuple[Label, ...]:
    if tests is None:
        return (Label.VERIFIER_ONLY,)
    outcomes = {test.fails for test in tests}
    missing = {True: Label.NO_FAILING_TEST, False: Label.NO_PASSING_TEST}
    labels = [label for fails, label in missing.items() if fails not in outcomes]
    return (*labels, Label.COMPILER_DEPENDENT) if depends_on_compiler else tuple(labels)


def sound_provers(names: Iterable[str]) -> list[str]:
    """Of a proof under the first evidence rule, which took ESBMC's inductive step for one."""
    return [name for name in names if "esbmc" not in name.lower()]


@dataclass(frozen=True)
class Evidence:
    proved_by: list[str]
    found_by: Literal["search", "verifier", "tests"]
    confirmed_by: list[str]
    pinned: bool
    """Whether the verifier was given the failing input."""
    strict: bool
    tools: dict[str, str]
    limits: str
    rule: int = 1
    """The version of the evidence rule that the verdicts are known to meet."""

    @staticmethod
    def of_tests(tools: dict[str, str]) -> "Evidence":
        return Evidence([], "tests", ["tests"], False, False, tools, "")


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
    undefined_behaviour: UndefinedBehaviour
    labels: tuple[Label, ...]
    difficulty: Difficulty | None
    made_by: Maker = Maker.COCCINELLE

    @property
    def cluster(self) -> str:
        """Shared by tasks that are alike: those of one base, or of one function of a project."""
        return self.base_sha256 + (self.truth.function if self.truth.files else "")

    @property
    def is_headline(self) -> bool:
        """Whether its task has both passing and failing tests."""
        return set(self.labels) <= {Label.COMPILER_DEPENDENT}

    @property
    def has_outdated_proof(self) -> bool:
        """As far as the definition tells. Migrating keeps the first rule only for such a proof."""
        evidence = self.evidence
        is_old = bool(evidence.proved_by) and evidence.rule < EVIDENCE_RULE
        return is_old and (self.truth.version > 1 or not sound_provers(evidence.proved_by))

    @property
    def band(self) -> str:
        """One of BANDS, by how seldom an input makes the mutant fail."""
        if self.difficulty is None:
            return BANDS[-1]
        return BANDS[sum(self.difficulty.failing_share < limit for limit in _BAND_LIMITS)]


@dataclass(frozen=True)
class ProjectLink:
    file: str
    """The project's description."""
    changed: str
    """The source file that the diff is against."""
    sha256: dict[str, str]
    """Of each source file, without the fault."""
    line_counts: dict[str, int]
    """With the fault."""


@dataclass(frozen=True)
class Task:
    path: Path
    """Of the definition. The other files are named from its folder."""
    program_file: str
    diff_file: str
    tests_file: str | None
    property_file: str
    headers: tuple[str, ...]
    data_model: DataModel
    fault: Fault
    kind: Kind = Kind.VERIFICATION
    project: ProjectLink | None = None
    former_blind_name: str = ""
    """What blind copies called it before it was migrated."""

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def tree(self) -> Path:
        return root_above(self.path)

    @property
    def project_file(self) -> Path:
        """Of a fault in a project: that project's description."""
        assert self.project
        return (self.path.parent / self.project.file).resolve()

    def source(self) -> Source:
        """Of a task that is one file."""
        if self.project:
            raise InputError(f"{self.name} is a fault in a project, not a single program")
        return read_source(self.path.parent / self.program_file, self.data_model, self.tree)

    @property
    def is_stdio(self) -> bool:
        return self.kind is Kind.STDIO

    def texts(self) -> dict[str, bytes]:
        """The files whose lines are ranked, with the fault in them. A project must be at hand."""
        if self.project is None:
            return {self.program_file: self.source().text}
        project = read_project(self.project_file)
        texts = project.texts()
        if changed := set(hashes_of(texts).items()) ^ set(self.project.sha256.items()):
            raise InputError(
                f"{project.root / min(changed)[0]}: is not as it was when {self.name} was made"
            )
        diff = read_bytes(self.path.parent / self.diff_file)
        return texts | {self.project.changed: apply(diff, texts[self.project.changed])}

    def line_counts(self) -> dict[str, int]:
        """By file, in the order of their places."""
        if self.project:
            return self.project.line_counts
        return {self.program_file: line_count(read_bytes(self.path.parent / self.program_file))}

    def place(self, file: str, line: int) -> int:
        """What stands for a line of a project in a ranking."""
        return place(list(self.line_counts()).index(file), line)

    def base(self) -> Source:
        """Raises VfitError unless the diff leads back to the recorded base."""
        mutant = self.source()
        text = reverse(read_bytes(self.path.parent / self.diff_file), mutant.text)
        if hashlib.sha256(text).hexdigest() != self.fault.base_sha256:
            raise VfitError("reversing the diff does not give the recorded base")
        return mutant.with_text(text)

    def tests(self) -> list[Test] | None:
        """None where the program cannot run natively."""
        return read_suite(self.path.parent / self.tests_file) if self.tests_file else None


def require_verification(tasks: Iterable[Task], what: str) -> None:
    for task in tasks:
        if task.kind is not Kind.VERIFICATION:
            raise InputError(
                f"{what} takes only verification tasks, and {task.name} is a {task.kind} task"
            )
