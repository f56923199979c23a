"""Repairs that people contribute: adding one, and finding its task again after the base changed."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from vfit.errors import InputError, VfitError
from vfit.repairs.checks import RepairChecker
from vfit.runners.single_file.server import BuildFailed
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.sandbox.machine import Machine
from vfit.store.index import refresh_index
from vfit.syntax.program import Program
from vfit.syntax.repair import Rejected
from vfit.tasks import diff
from vfit.tasks.base import C_SUFFIXES, read_source
from vfit.tasks.definition import read_task
from vfit.tasks.documents import read_bytes
from vfit.tasks.fixes import (
    ORPHANS_FOLDER,
    Fix,
    fixes_file,
    fixes_of,
    orphans_in,
    read_fixes,
    write_fixes,
)
from vfit.tasks.task import Task
from vfit.tasks.tree import definitions_in, locked, tree_of
from vfit.verify.panel import Provers
from vfit.workers.local import local_machine


@dataclass(frozen=True)
class Rematch:
    """What became of one orphaned fix."""

    file: Path
    task: Task | None
    reason: str = ""
    """Why the fix stays an orphan."""

    def __str__(self) -> str:
        if self.task:
            return f"A contributed fix was checked again, and now belongs to {self.task.name}"
        return f"Orphaned fix, kept in {self.file}: {self.reason}"


def add_fix(task: Task, patch: Path, provers: Provers) -> Fix:
    """Checks and records a repair: a unified diff against the mutant, or the repaired program."""
    with _changing(task) as machine:
        try:
            return _record(task, _repaired_text(task, patch), provers, machine)
        except Rejected as error:
            raise VfitError(f"{patch} is not accepted: {error}") from error


def add_orphans(task: Task, file: Path, provers: Provers) -> list[Rematch]:
    """Offers the contributed fixes in a file to a task of the user's choice."""
    with _changing(task) as machine:
        return _place_orphans(file, [task], provers, machine)


def rematch(tree: Path, provers: Provers) -> Iterator[Rematch]:
    """Gives each orphan to a task of its base with the same fault, if it passes the checks."""
    for file in orphans_in(tree):
        try:
            orphans = read_fixes(file)
        except InputError as error:
            yield Rematch(file, None, str(error).removeprefix(f"{file}: "))
            continue
        diffs = (path.with_suffix(".diff") for path in definitions_in(tree))
        alike = (
            read_task(path.with_suffix(".yml"))
            for path in diffs
            if path.is_file() and diff.signature(read_bytes(path)) == orphans.fault
        )
        tasks = [
            task
            for task in alike
            if task.fault.base_task == orphans.base
            or fixes_of(task).mutant_sha256 == orphans.mutant_sha256  # its base was renamed
        ]
        with local_machine() as machine:
            yield from _place_orphans(file, tasks, provers, machine)


@contextmanager
def _changing(task: Task) -> Iterator[Machine]:
    """Locks a task's tree for a change to its fixes, and brings the index up to date after it."""
    task.require_property("add-fix")
    with locked(tree := tree_of(task.path)), local_machine() as machine:
        yield machine
        refresh_index(tree, [fixes_file(task)])


def _repaired_text(task: Task, patch: Path) -> bytes:
    task = task.single_file()
    try:
        task.base()
    except VfitError as error:
        raise InputError(
            f"{task.program_file} or its diff was edited; restore it, and patch a copy ({error})"
        ) from error
    if patch.suffix in C_SUFFIXES:
        return read_source(patch, task.data_model).text
    try:
        return diff.apply(read_bytes(patch), task.source().text)
    except VfitError as error:
        raise InputError(f"{patch}: {str(error).removeprefix(f'{patch}: ')}") from error


def _record(task: Task, text: bytes, provers: Provers, machine: Machine) -> Fix:
    """Checks the repaired program, and records it. Raises Rejected."""
    known = fixes_of(task)
    if task.tests_file is None:
        raise Rejected(f"{task.name} cannot run natively, so no test can check a repair")
    try:
        with SwitchedBuild(Program(task.base()), [], machine, traces=False) as base:
            fix = RepairChecker(task, base, provers, machine).check(text)
    except BuildFailed as error:
        raise VfitError(f"the base of {task.name} does not build: {error}") from error
    others = (other for other in known.fixes if other.diff != fix.diff)
    write_fixes(fixes_file(task), replace(known, fixes=(*others, fix)))
    return fix


def _place_orphans(
    file: Path, tasks: list[Task], provers: Provers, machine: Machine
) -> list[Rematch]:
    """Offers each fix in a file to the tasks. An accepted one leaves the folder of orphans."""
    orphans, results, left = read_fixes(file), [], []
    for fix in orphans.contributed:
        result = Rematch(file, None, "no task has its fault any more")
        for task in tasks:
            try:
                _record(task, diff.apply(fix.diff, task.source().text), provers, machine)
                result = Rematch(file, task)
                break
            except VfitError as error:
                result = Rematch(file, None, f"on {task.name}, {error}")
        else:
            left.append(fix)
        results.append(result)
    if file.resolve().parent.name == ORPHANS_FOLDER:
        if left:
            write_fixes(file, replace(orphans, fixes=tuple(left)))
        else:
            file.unlink()
            with suppress(OSError):
                file.parent.rmdir()
    return results
