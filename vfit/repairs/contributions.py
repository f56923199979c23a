"""Repairs that people contribute: adding one, and finding its task again after the base changed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from vfit.errors import InputError, VfitError
from vfit.repairs.checker import RepairChecker
from vfit.runners.single_file.server import BuildFailed
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.sandbox.machine import Machine
from vfit.syntax.program import Program
from vfit.syntax.repair import Rejected
from vfit.tasks import diff
from vfit.tasks.base import C_SUFFIXES, read_source
from vfit.tasks.definition import read_task
from vfit.tasks.documents import read_bytes
from vfit.tasks.fixes import (
    ORPHANS_FOLDER,
    SUFFIX,
    Fix,
    fixes_of,
    orphans_in,
    read_fixes,
    write_fixes,
)
from vfit.tasks.manifest import checksum
from vfit.tasks.task import Task
from vfit.tasks.tree import definitions_in
from vfit.verify.panel import Provers


@dataclass(frozen=True)
class Rematch:
    """What became of one orphaned fix."""

    file: Path
    task: Task | None
    reason: str = ""
    """Why it stays an orphan."""


def repaired_text(task: Task, patch: Path) -> bytes:
    """`patch` is a unified diff against the mutant, or the repaired program."""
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


def add_fix(task: Task, text: bytes, provers: Provers, machine: Machine) -> Fix:
    """Checks the repaired program, and records it. Raises Rejected."""
    known = fixes_of(task)
    if task.tests_file is None:
        raise Rejected(f"{task.name} cannot run natively, so no test can check a repair")
    try:
        with SwitchedBuild(Program(task.base()), [], machine, traces=False) as base:
            fix = RepairChecker(task, base, provers, machine).check(text)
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
        # The second is for a base that was renamed.
        tasks = [
            t
            for t in alike
            if t.fault.base_task == orphans.base or _sha256(t) == orphans.mutant_sha256
        ]
        yield from place_orphans(file, tasks, provers, machine)


def place_orphans(
    file: Path, tasks: list[Task], provers: Provers, machine: Machine
) -> list[Rematch]:
    """Those that a task accepts leave the folder of orphans."""
    orphans = read_fixes(file)
    results = [_offer_to(file, fix, tasks, provers, machine) for fix in orphans.contributed]
    left = tuple(
        fix for fix, each in zip(orphans.contributed, results, strict=True) if not each.task
    )
    if file.resolve().parent.name == ORPHANS_FOLDER:
        if left:
            write_fixes(file, replace(orphans, fixes=left))
        else:
            file.unlink()
            with suppress(OSError):
                file.parent.rmdir()
    return results


def _sha256(task: Task) -> str:
    return checksum(task.path.parent / task.program_file)


def _offer_to(
    file: Path, fix: Fix, tasks: list[Task], provers: Provers, machine: Machine
) -> Rematch:
    reason = "no task has its fault any more"
    for task in tasks:
        try:
            add_fix(task, diff.apply(fix.diff, task.source().text), provers, machine)
            return Rematch(file, task)
        except VfitError as error:
            reason = f"on {task.name}, {error}"
    return Rematch(file, None, reason)
