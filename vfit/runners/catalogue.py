"""The runner for each kind of task, and the subject and the runner of a recording."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn, Self

from vfit.errors import InputError
from vfit.runners.project.runner import ProjectRunner
from vfit.runners.runner import Runner, Subject
from vfit.runners.single_file.runner import StdioRunner, VerificationRunner
from vfit.sandbox.machine import Machine
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations
from vfit.spectra.recording import Recording
from vfit.tasks.suite import Test
from vfit.tasks.task import ProjectTask, RecordedTask, StdioTask, Task, VerificationTask
from vfit.tasks.truth import Truth


@dataclass(frozen=True)
class RecordedSubject(Subject):
    names_files = True

    recording: Recording
    files: tuple[str, ...]
    tests: Sequence[Test] | None

    def identity(self) -> bytes:
        return self.recording.to_bytes()

    def texts(self) -> dict[str, bytes]:
        return dict.fromkeys(self.files, b"")

    def recorded(self, budget: Budget) -> Observations:
        return self.recording.observations(budget)

    @classmethod
    def built(cls, subjects: Sequence[Self], machine: Machine) -> NoReturn:
        raise InputError("a recording cannot be run on other tests")


class RecordedRunner(Runner[RecordedTask]):
    @classmethod
    def open_all(cls, tasks: Sequence[RecordedTask], machine: Machine) -> Iterator[Self]:
        return (cls(task, machine) for task in tasks)

    @staticmethod
    def subject(task: RecordedTask, tests: Sequence[Test], shared: dict[str, Any]) -> Subject:
        return RecordedSubject(task.recording(), task.fault.truth.files, tests)

    def truth(self) -> Truth:
        """There is no diff to work it out from."""
        return self.task.fault.truth

    def check_tests(self, tests: Sequence[Test]) -> None:
        """`check_files` has held them against the recording, which is all that can be done."""

    def replay(self, test: Test) -> NoReturn:
        self._refuse()

    def harness(self, test: Test) -> NoReturn:
        self._refuse()

    def probes_at(self, place: int, budget: Budget) -> NoReturn:
        self._refuse()

    def _refuse(self) -> NoReturn:
        raise InputError(f"{self.task.name} has only a recording, and no program to run")


RUNNERS: dict[type[Task], type[Runner[Any]]] = {
    VerificationTask: VerificationRunner,
    StdioTask: StdioRunner,
    ProjectTask: ProjectRunner,
    RecordedTask: RecordedRunner,
}


def open_runners(tasks: Iterable[Task], machine: Machine) -> Iterator[Runner[Task]]:
    """One for each task, by base."""
    groups = defaultdict(list)
    for task in tasks:
        groups[type(task), task.base_key].append(task)
    for (kind, _), group in groups.items():
        yield from RUNNERS[kind].open_all(group, machine)


def needs_build(task: Task) -> bool:
    return RUNNERS[type(task)].needs_build


def subject_of(task: Task, tests: Sequence[Test], shared: dict[str, Any]) -> Subject:
    return RUNNERS[type(task)].subject(task, tests, shared)
