"""The unit of work that makes a project's tasks. It is one unit, as the bugs share their builds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from vfit.errors import InputError, VfitError
from vfit.inject.candidates import Injector
from vfit.project.health import Health, examine
from vfit.project.injection import Injection
from vfit.project.lab import open_lab
from vfit.project.parcel import Parcel
from vfit.project.task_files import task_files
from vfit.sandbox.machine import Machine
from vfit.tasks.project import Project

NAMED_FAILURES = 5


@dataclass(frozen=True)
class Order:
    parcel: Parcel
    injectors: Sequence[Injector]
    most: int | None
    seed: int
    skips_crashes_on_line: bool
    format_version: int


@dataclass(frozen=True)
class Notice:
    text: str


@dataclass(frozen=True)
class Passes:
    """The project's tests can tell bugs apart, so that tasks may follow."""


@dataclass(frozen=True)
class NewTask:
    files: dict[str, bytes]


@dataclass(frozen=True)
class Tally:
    outcomes: Counter[str]


Message = Notice | Passes | NewTask | Tally | VfitError


def make_bugs(order: Order, machine: Machine) -> Iterator[Message]:
    """An error is a message too, which keeps its kind on the way back."""
    try:
        with (
            order.parcel.opened() as project,
            open_lab(project, machine.sandbox, order.format_version) as lab,
        ):
            health = examine(lab)
            yield from map(Notice, health.warnings())
            _keep_passing_tests(project, health)
            yield Passes()
            injection = Injection(lab, health, order.seed, order.skips_crashes_on_line)
            for kept in injection.bugs(order.injectors, order.most):
                yield NewTask(task_files(project, lab.workspace.texts, kept))
    except VfitError as error:
        yield error
        return
    if injection.unparsed:
        yield Notice(f"Coccinelle could not parse, so no bugs in: {', '.join(injection.unparsed)}")
    yield Tally(injection.outcomes)


def _keep_passing_tests(project: Project, health: Health) -> None:
    if failing := [name for name in health.failing if name not in health.hanging]:
        raise InputError(
            f"{project.path}: bugs are injected into a project that passes, "
            f"and these tests fail: {', '.join(failing[:NAMED_FAILURES])}; see 'vfit localize'"
        )
    for name in health.hanging:
        del health.runs[name]
    if len(health.runs) < 2:
        raise InputError(
            f"{project.path}: a bug must fail one test and pass another, which takes two tests"
        )
