"""Hands each kind of task to what observes it, with the faulty program and the tests alone."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from vfit.evaluate.cache import CacheEntry
from vfit.execute.observe import OverBudget, Unobservable, observe
from vfit.execute.server import Machine
from vfit.project.flags import UNIT_SUFFIXES
from vfit.project.lab import open_lab
from vfit.project.layout import Layout
from vfit.project.observe import Faulty, observe_all
from vfit.spectra.observations import Budget, Observations
from vfit.tasks.documents import read_bytes
from vfit.tasks.inputs import files_below
from vfit.tasks.project import read_project
from vfit.tasks.suite import Test, suite_bytes
from vfit.tasks.task import Task

_CODE = (*UNIT_SUFFIXES, ".h", ".hh", ".hpp", ".inl", ".sh", ".py", "Makefile", "CMakeLists.txt")
_BUGS_PER_BUILD = 100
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
    entry = CacheEntry(cache, program.encode() + suite_bytes(tests), budget)
    if entry.was_refused():
        raise OverBudget
    return Pending(task, tests, entry)


@cache
def _context(description: Path) -> str:
    """Changes with a project's commands, and with any of its code, that of the tests included."""
    project = read_project(description)
    digest = hashlib.sha256(repr((project.build, project.tests, project.timeout)).encode())
    for path in filter(Path.is_file, files_below(project.root, _CODE)):
        digest.update(hashlib.sha256(read_bytes(path)).digest())
    return digest.hexdigest()


def units_of(waiting: Sequence[Pending], jobs: int) -> list[list[Pending]]:
    """A single program is a unit of work. The bugs of a project go together, to share builds."""
    units, by_project = [], dict[Path, list[Pending]]()
    for each in waiting:
        if each.task.project:
            by_project.setdefault(each.task.project_file, []).append(each)
        else:
            units.append([each])
    for bugs in by_project.values():
        parts = max(min(jobs, len(bugs) // _LEAST_BUGS_PER_JOB), -(-len(bugs) // _BUGS_PER_BUILD))
        units[:0] = [bugs[start::parts] for start in range(parts)]
    return units


def observe_unit(
    budget: Budget, unit: list[Pending], machine: Machine
) -> Iterator[tuple[Task, Observations | str]]:
    for each, observed in zip(unit, _observed(budget, unit, machine), strict=True):
        if isinstance(observed, Observations):
            each.entry.store(observed)
        yield each.task, observed


def _observed(
    budget: Budget, unit: list[Pending], machine: Machine
) -> Iterator[Observations | str]:
    first = unit[0]
    if first.task.project is None:
        try:
            yield observe(first.task.source(), first.tests, budget, machine)
        except Unobservable as error:
            if isinstance(error, OverBudget):
                first.entry.refuse()
            yield str(error)
        return
    changes = [
        (link.changed, e.task.texts()[link.changed]) for e in unit if (link := e.task.project)
    ]
    with open_lab(read_project(first.task.project_file), machine.sandbox) as lab:
        layouts = (Layout(lab.versions, file, text) for file, text in changes)
        yield from observe_all(
            lab, [Faulty(layout, e.tests) for layout, e in zip(layouts, unit, strict=True)], budget
        )
