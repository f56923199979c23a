"""Repairs that people contribute: adding one, and finding its task again after the base changed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from vfit.dataset.workshop import Provers, Workshop
from vfit.errors import InputError, VfitError
from vfit.execute.server import BuildFailed, Machine
from vfit.execute.subject import Subject
from vfit.syntax.program import Program
from vfit.syntax.repair import Rejected
from vfit.tasks import diff
from vfit.tasks.base import C_SUFFIXES, read_source
from vfit.tasks.documents import read_bytes
from vfit.tasks.fixes import SUFFIX, Fix, fixes_of, orphans_in, read_fixes, write_fixes
from vfit.tasks.task import Task, read_task
from vfit.tasks.tree import definitions_in


@dataclass(frozen=True)
class Rematch:
    """What became of one orphaned fix."""

    file: Path
    task: Task | None
    reason: str = ""
    """Why it stays an orphan."""


def repaired_texts(task: Task, patch: Path) -> list[bytes]:
    """`patch` is a unified diff against the mutant, the repaired program, or a file of orphans."""
    if patch.suffix in C_SUFFIXES:
        return [read_source(patch, task.data_model).text]
    diffs = (
        [fix.diff for fix in read_fixes(patch).contributed]
        if patch.name.endswith(SUFFIX)
        else [read_bytes(patch)]
    )
    mutant = task.source().text
    try:
        return [diff.apply(each, mutant) for each in diffs]
    except VfitError as error:
        raise InputError(f"{patch}: {error}") from error


def add_fix(task: Task, text: bytes, provers: Provers, machine: Machine) -> Fix:
    """Checks the repaired program, and records it. Raises Rejected."""
    known = fixes_of(task)
    if task.tests_file is None:
        raise Rejected(f"{task.name} cannot run natively, so no test can check a repair")
    try:
        with Subject(Program(task.base()), [], machine, traces=False) as base:
            fix = Workshop(task, base, provers, machine).check(text)
    except BuildFailed as error:
        raise VfitError(f"the base of {task.name} does not build: {error}") from error
    others = (each for each in known.fixes if each.diff != fix.diff)
    write_fixes(task.path.with_suffix(SUFFIX), replace(known, fixes=(*others, fix)))
    return fix


def rematch(tree: Path, provers: Provers, machine: Machine) -> Iterator[Rematch]:
    """Gives each orphan to a task of its base with the same fault, if it passes the checks."""
    for file in orphans_in(tree):
        try:
            orphans = read_fixes(file)
        except InputError as error:
            yield Rematch(file, None, str(error).removeprefix(f"{file}: "))
            continue
        diffs = (path.with_suffix(".diff") for path in definitions_in(tree))
        alike = [
            read_task(each.with_suffix(".yml"))
            for each in diffs
            if each.is_file() and diff.signature(read_bytes(each)) == orphans.fault
        ]
        heirs = [task for task in alike if task.fault.base_task == orphans.base]
        results = {
            index: _adopt(file, fix, heirs, provers, machine)
            for index, fix in enumerate(orphans.contributed)
        }
        if left := tuple(
            orphans.contributed[index] for index, each in results.items() if not each.task
        ):
            write_fixes(file, replace(orphans, fixes=left))
        else:
            file.unlink()
            if not any(file.parent.iterdir()):
                file.parent.rmdir()
        yield from results.values()


def _adopt(file: Path, fix: Fix, heirs: list[Task], provers: Provers, machine: Machine) -> Rematch:
    reason = "no task has its fault any more"
    for task in heirs:
        try:
            add_fix(task, diff.apply(fix.diff, task.source().text), provers, machine)
            return Rematch(file, task)
        except VfitError as error:
            reason = f"on {task.name}, {error}"
    return Rematch(file, None, reason)
