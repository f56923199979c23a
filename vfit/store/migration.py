"""Works out the truth and the evidence of a tree's outdated tasks again, by today's rules."""

import ctypes
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from vfit import __version__
from vfit.errors import InputError, VfitError
from vfit.runners.catalogue import open_runners
from vfit.runners.runner import Runner
from vfit.sandbox.machine import Machine
from vfit.store.index import refresh_index
from vfit.store.journal import Journal
from vfit.store.manifest_progress import import_manifest
from vfit.store.older_formats import current_evidence, read_task_of_any_format
from vfit.store.publisher import Publisher
from vfit.syntax.compiler import gcc_version
from vfit.syntax.program import Program
from vfit.syntax.repair import Rejected, repaired_lines, require_no_deletion
from vfit.syntax.tells import Signs
from vfit.syntax.truth import Elements
from vfit.tasks.blinding import blind_name
from vfit.tasks.definition import NeedsMigration, definition_bytes, read_task
from vfit.tasks.diff import apply
from vfit.tasks.documents import read_bytes
from vfit.tasks.fault import Fault, Proved, labels_for
from vfit.tasks.fixes import SUFFIX, Fix, FixList, fixes_of, keep_contributed, write_fixes
from vfit.tasks.manifest import read_manifest
from vfit.tasks.task import Task
from vfit.tasks.tree import (
    DEFINITIONS,
    JOURNAL_FILE,
    WORK_FOLDER,
    by_base,
    definitions_in,
    locked,
    require_contained,
)
from vfit.tasks.truth import FORMAT_VERSION, Truth
from vfit.workers import pool
from vfit.workers.local import LocalWorkers

_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


@dataclass(frozen=True)
class Upgraded:
    task: Task
    fixes: FixList | None = None
    orphans: tuple[Fix, ...] = ()
    """Contributed fixes that the checks no longer take."""
    dropped_fixes: int = 0
    """How many of the fixes that a search found the checks no longer take."""


@dataclass(frozen=True)
class Refused:
    """A task that today's rules would not make. It is set aside."""

    task: Task
    reason: str


def require_migrated(tree: Path, kind: str | None = None) -> None:
    """Refuses a tree whose tasks, or those of one kind, follow other rules than new ones would."""
    require_contained(tree)
    for path, *_ in by_base(tree.glob(DEFINITIONS), tree):
        try:
            if b"  format_version: %d" % FORMAT_VERSION in read_bytes(path):
                continue  # reading thousands of definitions would take a minute
            task = read_task(path)
        except NeedsMigration:
            raise
        except InputError:  # a damaged task is for `validate` to report
            continue
        if task.is_outdated and kind in (None, task.kind):
            raise NeedsMigration(path)


def migrate(
    tree: Path, jobs: int, tick: Callable[[], None] = lambda: None
) -> list[Upgraded | Refused]:
    """What became of each outdated task. The tree changes as a whole, or not at all."""
    definitions_in(tree)  # before a lock is made in a folder that is no tree
    with locked(tree):
        _remove_leftover(tree)
        outdated = [
            [task for task in map(read_task_of_any_format, group) if task.is_outdated]
            for group in by_base(definitions_in(tree), tree)
        ]
        if not any(outdated):
            return []
        _require_intact(tree)
        done = pool.results(
            LocalWorkers(jobs), _upgrade, filter(None, outdated), tick, lambda _: "the migration"
        )
        results = sorted(done, key=lambda result: result.task.path)
        with _transaction(tree) as copy:
            _write(results, tree, copy)
    return results


def _require_intact(tree: Path) -> None:
    """Files get new checksums, which must not vouch for damaged ones."""
    manifest = read_manifest(tree)
    for name, problem in manifest.problems(tree) if manifest else ():
        raise InputError(f"{tree / name}: {problem}; restore it, and migrate again")


def _upgrade(tasks: Sequence[Task], machine: Machine) -> Iterator[Upgraded | Refused]:
    """Writes nothing. Raises VfitError for a task that is damaged."""
    for runner in open_runners(tasks, machine):
        task = runner.task
        try:
            names = (*task.former_blind_names, blind_name(task))
            new = replace(task, fault=_current_fault(runner), former_blind_names=names)
            yield _with_fixes(new) if task.path.with_suffix(SUFFIX).exists() else Upgraded(new)
        except Rejected as rejected:
            yield Refused(task, str(rejected))
        except VfitError as error:
            raise VfitError(f"{task.name}: {error}") from error


def _current_fault(runner: Runner[Task]) -> Fault:
    task = runner.task
    evidence, truth = current_evidence(task), _divided_as(task.fault.truth, runner.truth())
    fault = replace(task.fault, evidence=evidence, truth=truth)
    tools = fault.evidence.tools
    if "gcc" not in tools and (depends := runner.depends_on_compiler()) is not None:
        evidence = replace(fault.evidence, tools={**tools, "gcc": gcc_version()})
        fault = replace(fault, evidence=evidence, labels=labels_for(task.tests(), depends))
    if task.has_property and fault.tells is None:
        fault = replace(fault, tells=Signs(task.source()).beyond(Signs(task.base())))
    return fault


def _divided_as(stated: Truth, truth: Truth) -> Truth:
    """A diff does not tell its faults apart, so each line goes to the nearest stated fault."""
    if truth.faults or not stated.faults:
        return truth
    owners = {line: fault for fault in stated.faults for line in fault.lines}
    nearest = {line: owners[min(owners, key=lambda old: abs(old - line))] for line in truth.lines}
    faults = tuple(
        replace(fault, lines=tuple(line for line in truth.lines if nearest[line] is fault))
        for fault in stated.faults
    )
    if not all(fault.lines for fault in faults):
        raise Rejected("one of its faults has no faulty line left")
    return replace(truth, faults=faults)


def _with_fixes(task: Task) -> Upgraded:
    mutant, known, kept, refused = Elements(Program(task.source())), fixes_of(task), [], []
    for fix in known.fixes:
        source = mutant.program.source
        repaired = Program(source.with_text(apply(fix.diff, source.text)))
        try:
            if fix.origin == "search":
                require_no_deletion(mutant, repaired)
            lines = repaired_lines(mutant, repaired, task.fault.truth.lines)
            kept.append(replace(fix, lines=lines))
        except Rejected:
            refused.append(fix)
    orphans = tuple(fix for fix in refused if fix.origin == "contributed")
    dropped = len(refused) - len(orphans)
    # The search keeps one repair a line, so a line that lost its own may have another.
    fixes = replace(known, fixes=tuple(kept), searched=known.searched and not dropped)
    return Upgraded(task, fixes, orphans, dropped)


def _write(results: Sequence[Upgraded | Refused], tree: Path, copy: Path) -> None:
    had_journal = (copy / JOURNAL_FILE).exists()
    with Journal(copy) as journal:
        journal.append("run", limits="", tools={"vfit": __version__}, tree=str(tree.resolve()))
        import_manifest(copy, journal)
        publisher, written = Publisher(copy, journal), []
        for result in results:
            definition, fault = result.task.path.relative_to(tree), result.task.fault
            base = journal.bases.get(fault.base_task)
            if base and base.proved_by and isinstance(fault.evidence, Proved):
                # A manifest does not say under which rule the base was proved.
                journal.reopen(replace(base, proved_by={}, settings=""))
            if isinstance(result, Refused):
                publisher.withdraw_wrong(definition, fault.base_task, result.reason)
            else:
                written += _write_fixes(result, definition, copy)
                publisher.rewrite(str(definition), definition_bytes(result.task))
                written.append(copy / definition)
    refresh_index(copy, written)
    if not had_journal:
        shutil.rmtree(copy / WORK_FOLDER / "logs")
        (copy / JOURNAL_FILE).unlink()


def _write_fixes(upgraded: Upgraded, definition: Path, tree: Path) -> list[Path]:
    if upgraded.fixes is None:
        return []
    path = (tree / definition).with_suffix(SUFFIX)
    if upgraded.orphans:
        write_fixes(path, replace(upgraded.fixes, fixes=upgraded.orphans))
        keep_contributed(tree, definition)
    write_fixes(path, upgraded.fixes)
    return [path]


@contextmanager
def _transaction(tree: Path) -> Iterator[Path]:
    """Gives a copy to change, whose files are hard links: replace one, and never write into it.

    If all goes well, the copy and the tree trade places. The old folder is then given the same
    files and put back, so that a shell which stands in it stays in the tree. Hold the tree's lock.
    """
    tree = tree.resolve()
    copy = _spare_folder(tree)
    try:
        try:
            shutil.rmtree(copy, ignore_errors=True)
            _mirror(tree, copy)
        except OSError as error:
            raise _cannot_swap(tree, error.errno or 0) from error
        if (copy / JOURNAL_FILE).exists():  # the one file that is appended to
            (copy / JOURNAL_FILE).unlink()
            shutil.copy(tree / JOURNAL_FILE, copy / JOURNAL_FILE)
        with locked(copy):  # the same lock file, which this process must not close meanwhile
            yield copy
            _swap(tree, copy)
            _mirror(tree, copy)
            _swap(tree, copy)
    finally:
        shutil.rmtree(copy, ignore_errors=True)


def _remove_leftover(tree: Path) -> None:
    """Removes the copy that a killed transaction left."""
    shutil.rmtree(_spare_folder(tree.resolve()), ignore_errors=True)


def _spare_folder(tree: Path) -> Path:
    """Beside the tree, so that relative paths lead to the same places from both."""
    return tree.with_name(f".{tree.name}.vfit-transaction")


def _mirror(source: Path, target: Path) -> None:
    if not target.exists():
        target.mkdir()
        shutil.copymode(source, target)
    wanted = {entry.name: entry for entry in os.scandir(source)}
    for entry in list(os.scandir(target)):
        twin = wanted.get(entry.name)
        if entry.is_dir(follow_symlinks=False):
            if twin is None:
                shutil.rmtree(entry)
        elif twin is not None and twin.inode() == entry.inode():
            del wanted[entry.name]
        else:
            Path(entry).unlink()
    for name, entry in wanted.items():
        if entry.is_dir(follow_symlinks=False):
            _mirror(source / name, target / name)
        else:
            os.link(entry, target / name, follow_symlinks=False)


def _swap(one: Path, other: Path) -> None:
    rename = ctypes.CDLL(None, use_errno=True).renameat2
    if rename(_AT_FDCWD, bytes(one), _AT_FDCWD, bytes(other), _RENAME_EXCHANGE) != 0:
        raise _cannot_swap(one, ctypes.get_errno())


def _cannot_swap(tree: Path, number: int) -> InputError:
    return InputError(
        f"{tree}: cannot be replaced in one step ({os.strerror(number)}); "
        "copy it into a folder of yours on a local disk, and try there"
    )
