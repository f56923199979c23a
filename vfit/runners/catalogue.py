"""The runner for each kind of task."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from vfit.runners.project.runner import ProjectRunner
from vfit.runners.recorded import RecordedRunner
from vfit.runners.runner import Runner, Subject
from vfit.runners.single_file.runner import StdioRunner, VerificationRunner
from vfit.sandbox.machine import Machine
from vfit.tasks.suite import Test
from vfit.tasks.task import ProjectTask, RecordedTask, StdioTask, Task, VerificationTask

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
