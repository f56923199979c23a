"""A published task: one program with its inputs, a project, or a recording."""

import hashlib
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from vfit.errors import InputError, VfitError
from vfit.spectra.places import MAX_LINES, file_and_line, place
from vfit.spectra.recording import Recording
from vfit.tasks.base import read_source
from vfit.tasks.diff import apply, by_file, reverse
from vfit.tasks.documents import read_bytes
from vfit.tasks.fault import EVIDENCE_RULE, Fault, Proved
from vfit.tasks.project import Project, hashes_of, read_description, read_project
from vfit.tasks.properties import Property
from vfit.tasks.result import Oracle
from vfit.tasks.source import DataModel, Source, line_count
from vfit.tasks.suite import Test, read_suite
from vfit.tasks.tree import property_file, root_above
from vfit.wording import count


@dataclass(frozen=True)
class ProjectLink:
    file: str
    """The project's description."""
    changed: str | tuple[str, ...]
    """The source file that the diff is against, or several."""
    sha256: dict[str, str]
    """The hash of each source file, without the fault."""
    line_counts: dict[str, int]
    """The length of each source file, with the fault."""


@dataclass(frozen=True, kw_only=True)
class _Task(ABC):
    """What all kinds of task have."""

    path: Path
    """The definition. The other files are named from its folder."""
    diff_file: str
    """The diff's name, or nothing where no fixed program is known."""
    tests_file: str | None
    fault: Fault
    former_blind_names: tuple[str, ...] = ()
    """What blind copies called the task before it was migrated, or its level changed."""

    kind: ClassVar[str]
    format_version: ClassVar[int] = 2
    """The format in which the rules for this kind of task last changed."""

    @property
    def is_outdated(self) -> bool:
        """Whether the task's truth or proof follows rules that have changed since."""
        evidence = self.fault.evidence
        has_outdated_proof = isinstance(evidence, Proved) and evidence.rule < EVIDENCE_RULE
        return has_outdated_proof or self.fault.truth.version < self.format_version

    @property
    def base_key(self) -> str:
        """Equal for tasks that differ in their faults alone."""
        return self.fault.base_sha256

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def tree(self) -> Path:
        return root_above(self.path)

    def files(self) -> list[Path]:
        """The files that the definition names, but for a project's description."""
        names = (self.diff_file, self.tests_file, *self._own_files())
        return [self.path.parent / name for name in names if name]

    def _own_files(self) -> tuple[str, ...]:
        return ()

    def diff(self) -> bytes:
        return read_bytes(self.path.parent / self.diff_file) if self.diff_file else b""

    def tests(self) -> list[Test] | None:
        """The task's tests, or None where the program cannot run natively."""
        return read_suite(self.path.parent / self.tests_file) if self.tests_file else None

    def numbered_test(self, number: int | None = None) -> tuple[int, Test]:
        """A test with its number, counted from 1. By default it is the first that fails."""
        if (tests := self.tests()) is None:
            raise InputError(f"{self.name} cannot run natively, so it has no tests")
        number = number or next((n for n, test in enumerate(tests, 1) if test.fails), None)
        if number is None:
            raise InputError(f"{self.name} has no failing test; choose another with --test")
        if number > len(tests):
            raise InputError(f"{self.name} has only {count(len(tests), 'test')}")
        return number, tests[number - 1]

    def place(self, file: str, line: int) -> int:
        """What stands for a line of a project in a ranking."""
        return place(list(self.line_counts()).index(file), line)

    def file_and_line(self, at: int) -> tuple[str, int]:
        index, line = file_and_line(at)
        return self.fault.truth.files[index], line

    def base_folders(self) -> list[Path]:
        """The folders outside the tree that hold the task's correct code."""
        return []

    def require_outside(self, output: Path) -> None:
        """Refuses a file with answers that would get into each later blind copy of a project."""
        for folder in filter(
            output.resolve().is_relative_to, map(Path.resolve, self.base_folders())
        ):
            raise InputError(f"{output}: lies in the project {folder}; write to another place")

    def single_file(self) -> "SingleFileTask":
        """The task itself, for a command that needs a single program."""
        if not isinstance(self, SingleFileTask):
            what = "a recording" if isinstance(self, RecordedTask) else "a fault in a project"
            raise InputError(f"{self.name} is {what}, not a single program")
        return self

    def source(self) -> Source:
        task = self.single_file()
        return read_source(self.path.parent / task.program_file, task.data_model, self.tree)

    def base(self) -> Source:
        """Raises VfitError unless the diff leads back to the recorded base."""
        if not self.diff_file:
            raise InputError(f"{self.name} has no fixed program, only its faulty lines")
        mutant = self.source()
        text = reverse(self.diff(), mutant.text)
        if hashlib.sha256(text).hexdigest() != self.fault.base_sha256:
            raise VfitError("reversing the diff does not give the recorded base")
        return mutant.with_text(text)

    @property
    def has_property(self) -> bool:
        """Whether a verifier can tell the faulty program from one that passes its tests."""
        return False

    def require_property(self, what: str) -> "VerificationTask":
        if not (isinstance(self, VerificationTask) and self.has_property):
            raise InputError(
                f"{what} needs a property that a verifier can check, and {self.name} has only tests"
            )
        return self

    def require_source(self, what: str) -> None:
        if isinstance(self, RecordedTask):
            raise InputError(f"{what} needs the program, and {self.name} has only a recording")

    @abstractmethod
    def texts(self) -> dict[str, bytes]:
        """The files whose lines are ranked, with the fault in them. A project must be at hand."""

    @abstractmethod
    def base_texts(self) -> dict[str, bytes]:
        """The same files without the fault."""

    @abstractmethod
    def line_counts(self) -> dict[str, int]:
        """The number of lines of each ranked file, in the order of their places."""

    @abstractmethod
    def check_files(self) -> None:
        """Raises VfitError unless the task's files fit its definition. It runs nothing."""


@dataclass(frozen=True, kw_only=True)
class _SingleFileTask(_Task):
    program_file: str
    data_model: DataModel
    headers: tuple[str, ...] = ()

    def _own_files(self) -> tuple[str, ...]:
        return self.program_file, *self.headers

    def file_and_line(self, at: int) -> tuple[str, int]:
        return self.program_file, at

    def texts(self) -> dict[str, bytes]:
        return {self.program_file: self.source().text}

    def base_texts(self) -> dict[str, bytes]:
        return {self.program_file: self.base().text}

    def line_counts(self) -> dict[str, int]:
        return {self.program_file: line_count(read_bytes(self.path.parent / self.program_file))}

    def check_files(self) -> None:
        source = self.base() if self.diff_file else self.source()
        if hashlib.sha256(source.text).hexdigest() != self.fault.base_sha256:
            raise VfitError("the program is not the recorded one")
        if missing := set(self.headers) - set(source.headers):
            raise VfitError(f"the header {min(missing)} is missing")


@dataclass(frozen=True, kw_only=True)
class StdioTask(_SingleFileTask):
    """A program that reads standard input, with tests that check its output."""

    kind = "stdio"
    format_version = 3


@dataclass(frozen=True, kw_only=True)
class VerificationTask(_SingleFileTask):
    """A program in the style of SV-COMP, which takes its inputs from input functions."""

    kind = "verification"
    property_file: str
    """The property's file. The behaviour oracle names it only if the mutant breaks it."""

    def _own_files(self) -> tuple[str, ...]:
        return *super()._own_files(), self.property_file

    @property
    def has_property(self) -> bool:
        return bool(self.property_file) and self.fault.oracle is Oracle.ASSERTION

    def check_files(self) -> None:
        super().check_files()
        if not self.property_file:
            return
        stated = property_file(self.source().flattened())
        if (self.path.parent / self.property_file).resolve() != (self.tree / stated).resolve():
            raise VfitError(f"property_file is not the tree's {stated}")
        if Property.stated_in(read_bytes(self.tree / stated)) != stated.name:
            raise VfitError(f"{stated} holds another property")


@dataclass(frozen=True, kw_only=True)
class ProjectTask(_Task):
    """A diff against a project, which lies outside the tree."""

    kind = "project"
    format_version = 3
    link: ProjectLink

    @property
    def base_key(self) -> str:
        return str(self.project_file)

    @property
    def project_file(self) -> Path:
        return (self.path.parent / self.link.file).resolve()

    def read_project(self) -> Project:
        """Raises InputError unless the project has the task's sources, so no other gets copied."""
        return self._project_and_texts()[0]

    def base_folders(self) -> list[Path]:
        return [read_description(self.project_file).root]

    def changed_texts(self) -> dict[str, bytes]:
        changed, texts = self.link.changed, self.base_texts()
        diffs = (
            {changed: self.diff()} if isinstance(changed, str) else by_file(self.diff(), changed)
        )
        return {name: apply(diff, texts[name]) for name, diff in diffs.items()}

    def texts(self) -> dict[str, bytes]:
        return self.base_texts() | self.changed_texts()

    def base_texts(self) -> dict[str, bytes]:
        return self._project_and_texts()[1]

    def _project_and_texts(self) -> tuple[Project, dict[str, bytes]]:
        texts = (project := read_project(self.project_file, self.tree)).texts()
        if changed := set(hashes_of(texts).items()) ^ set(self.link.sha256.items()):
            raise InputError(
                f"{project.root / min(changed)[0]}: is not as it was when {self.name} was made; "
                "'vfit generate' replaces such tasks"
            )
        return project, texts

    def line_counts(self) -> dict[str, int]:
        return self.link.line_counts

    def check_files(self) -> None:
        if {name: line_count(text) for name, text in self.texts().items()} != self.line_counts():
            raise VfitError("the diff does not give the recorded numbers of lines")


@dataclass(frozen=True, kw_only=True)
class RecordedTask(_Task):
    """What another tool recorded of a bug's tests, without the program."""

    kind = "recorded"
    recording_file: str

    def _own_files(self) -> tuple[str, ...]:
        return (self.recording_file,)

    def recording(self) -> Recording:
        content = read_bytes(path := self.path.parent / self.recording_file)
        if hashlib.sha256(content).hexdigest() != self.fault.base_sha256:
            raise InputError(f"{path}: is not the recording that was imported")
        try:
            return Recording.from_bytes(content)
        except ValueError as error:
            raise InputError(f"{path}: {error}") from error

    def texts(self) -> dict[str, bytes]:
        raise InputError(f"{self.name} is a recording, and has no sources")

    def base_texts(self) -> dict[str, bytes]:
        return self.texts()

    def line_counts(self) -> dict[str, int]:
        """The lengths are not known, so any line may be named."""
        return dict.fromkeys(self.fault.truth.files, MAX_LINES - 1)

    def check_files(self) -> None:
        recording = self.recording()
        if recording.lines.tolist() != [
            element.first_line for element in self.fault.truth.elements
        ]:
            raise VfitError("the elements are not those of the recording")
        if recording.failing.tolist() != [test.fails for test in self.tests() or ()]:
            raise VfitError("its tests end otherwise in the recording")


SingleFileTask = VerificationTask | StdioTask
Task = SingleFileTask | ProjectTask | RecordedTask


def data_model_of(task: Task) -> DataModel:
    """A project has its own build, which is taken to be for 64 bits."""
    return task.data_model if isinstance(task, SingleFileTask) else DataModel.LP64
