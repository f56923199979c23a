"""What each kind of task must offer, so that every command can build and run it."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Self, TypeVar

from vfit.runners.runs import Driver
from vfit.sandbox.machine import Machine
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations
from vfit.syntax.probes import Probe
from vfit.tasks.documents import Files
from vfit.tasks.suite import Test
from vfit.tasks.task import Task
from vfit.tasks.truth import Truth

TaskT = TypeVar("TaskT", bound=Task)


class Subject(ABC):
    """A faulty program and its tests. It holds nothing of the answer, and can be pickled."""

    tests: Sequence[Test] | None
    """The tests, or None if they have yet to be found."""
    most_per_build: ClassVar[int] = 1
    names_files: ClassVar[bool] = False
    """Whether its rankings name a file for each line."""

    @property
    def build_key(self) -> Hashable:
        """Equal for subjects that can share their builds."""
        return id(self)

    @abstractmethod
    def identity(self) -> bytes:
        """Changes with all that its runs depend on, apart from the tests."""

    @abstractmethod
    def texts(self) -> dict[str, bytes]:
        """The files whose lines are ranked."""

    def recorded(self, budget: Budget) -> Observations | None:
        """The observations that another tool has made, or None if it has to be run."""
        return None

    @classmethod
    @abstractmethod
    def built(
        cls, subjects: Sequence[Self], machine: Machine
    ) -> AbstractContextManager[Sequence[Driver]]:
        """Builds subjects that have one `build_key`, and gives a driver for each."""


@dataclass(frozen=True)
class Replay:
    """One run of one test, for a person to read."""

    given: str
    ending: str
    """Words that read on from "the run"."""
    steps: int
    stack: list[tuple[str, int]]
    """The function and the place of each open frame, innermost first."""
    is_as_recorded: bool
    output: bytes
    """The start of what it printed, or for a project the end."""


class Runner(ABC, Generic[TaskT]):
    """Builds and runs the faulty program of one task. Unlike a subject, it sees the base."""

    needs_build: ClassVar[bool] = False
    """Whether even its truth takes a build to work out."""

    def __init__(self, task: TaskT, machine: Machine) -> None:
        self.task, self.machine = task, machine

    @classmethod
    @abstractmethod
    def open_all(cls, tasks: Sequence[TaskT], machine: Machine) -> Iterator[Self]:
        """The tasks have one base. Each runner works until the next one is taken."""

    @staticmethod
    @abstractmethod
    def subject(task: Any, tests: Sequence[Test], shared: dict[str, Any]) -> Subject:
        """`shared` is for what the subjects of one command have in common."""

    @abstractmethod
    def truth(self) -> Truth:
        """The truth that the diff gives. Raises Rejected for a diff that makes no task."""

    @abstractmethod
    def check_tests(self, tests: Sequence[Test]) -> None:
        """Raises VfitError unless each ends as recorded."""

    @abstractmethod
    def replay(self, test: Test) -> Replay: ...

    @abstractmethod
    def harness(self, test: Test) -> tuple[Files, list[str]]:
        """The files and the shell commands that repeat a test without vfit."""

    @abstractmethod
    def probes_at(self, place: int, budget: Budget) -> Sequence[Probe]:
        """A place's probes in their seeded order. Their edits apply to the text of its file."""

    def depends_on_compiler(self) -> bool | None:
        """Whether a test ends otherwise when GCC builds the program. None if that is not known."""
        return None
