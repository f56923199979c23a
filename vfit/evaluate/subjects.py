"""Hands each kind of task to what observes it, with the faulty program and the tests alone."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from vfit.evaluate.cache import CacheEntry
from vfit.execute.observe import OVER_BUDGET, Unobservable, observe
from vfit.project.flags import UNIT_SUFFIXES
from vfit.project.lab import open_lab
from vfit.project.layout import Layout
from vfit.project.observe import Faulty, observe_all
from vfit.project.parcel import Parcel
from vfit.project.versions import BUGS_PER_BUILD
from vfit.sandbox.machine import Machine
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations
from vfit.tasks.documents import read_bytes
from vfit.tasks.folders import files_below
from vfit.tasks.project import read_project
from vfit.tasks.source import Source
from vfit.tasks.suite import Test, suite_bytes
from vfit.tasks.task import Task

_CODE = (*UNIT_SUFFIXES, ".h", ".hh", ".hpp", ".inl", ".sh", ".py", "Makefile", "CMakeLists.txt")
_LEAST_BUGS_PER_JOB = 20


@dataclass(frozen=True)
class Pending:
    task: Task
    tests: list[Test]
    entry: CacheEntry


def pending(task: Task, budget: Budget, cache: Path) -> Pending:
    """Raises Unobservable."""
    tests = task.tests()
    if tests is None:
        raise Unobservable("it cannot run natively, so it has no tests")
    if not any(test.fails for test in tests):
        raise Unobservable("it has no failing test")
    if task.project:
        context = _context(task.project_file)
        program = repr(
            (context, task.project.sha256, read_bytes(task.path.parent / task.diff_file))
        )
    else:
        source = task.source()
        program = repr((str(source.data_model), source.text, dict(source.headers)))
    program += f" version {task.fault.truth.version}"
    entry = CacheEntry(cache, program.encode() + suite_bytes(tests), budget)
    if entry.was_refused():
        raise Unobservable(OVER_BUDGET)
    return Pending(task, tests, entry)


@cache
def _context(description: Path) -> str:
    """Changes with a project's commands, and with any of its code, that of the tests included."""
    project = read_project(description)
    digest = hashlib.sha256(repr((project.build, project.tests, project.timeout)).encode())
    for path in filter(Path.is_file, files_below(project.root, _CODE)):
        digest.update(hashlib.sha256(read_bytes(path)).digest())
    return digest.hexdigest()


@dataclass(frozen=True)
class Unit:
    """All that it takes to observe one program, or several bugs of one project."""

    names: list[str]
    tests: list[list[Test]]
    subject: Source | Parcel
    version: int
    changes: Sequence[tuple[str, bytes]] = ()
    """Per bug of a project, its file and that file's text."""


def units_of(waiting: Sequence[Pending], slots: int) -> Iterator[Unit]:
    """The bugs of a project go together, to share builds. Those long units go first."""
    by_project = defaultdict(list)
    for each in waiting:
        if each.task.project:
            by_project[each.task.project_file, each.task.fault.truth.version].append(each)
    for (description, version), bugs in by_project.items():
        parcel = Parcel(read_project(description))
        parts = max(min(slots, len(bugs) // _LEAST_BUGS_PER_JOB), -(-len(bugs) // BUGS_PER_BUILD))
        for part in (bugs[start::parts] for start in range(parts)):
            tasks = [each.task for each in part]
            changes = [
                (t.project.changed, t.texts()[t.project.changed]) for t in tasks if t.project
            ]
            yield Unit(
                [task.name for task in tasks],
                [each.tests for each in part],
                parcel,
                version,
                changes,
            )
    for each in waiting:
        if not each.task.project:
            yield Unit(
                [each.task.name], [each.tests], each.task.source(), each.task.fault.truth.version
            )


def observe_unit(
    budget: Budget, unit: Unit, machine: Machine
) -> Iterator[tuple[str, Observations | str]]:
    return zip(unit.names, _observed(budget, unit, machine), strict=True)


def _observed(budget: Budget, unit: Unit, machine: Machine) -> Iterator[Observations | str]:
    if isinstance(unit.subject, Source):
        try:
            yield observe(unit.subject, unit.tests[0], budget, machine, unit.version)
        except Unobservable as error:
            yield str(error)
        return
    with unit.subject.opened() as project, open_lab(project, machine.sandbox, unit.version) as lab:
        layouts = (Layout(lab.versions, file, text) for file, text in unit.changes)
        yield from observe_all(lab, list(map(Faulty, layouts, unit.tests)), budget)
