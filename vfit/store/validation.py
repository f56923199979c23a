"""Checks a tree from its own files alone."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from vfit.errors import VfitError
from vfit.resources import PROPERTY
from vfit.runners.catalogue import needs_build, open_runners
from vfit.runners.runner import Runner
from vfit.sandbox.machine import Machine
from vfit.store.journal import History
from vfit.store.migration import require_migrated
from vfit.store.records import Outcome
from vfit.syntax.program import Program
from vfit.syntax.repair import repaired_lines
from vfit.syntax.truth import Elements
from vfit.tasks.definition import NeedsMigration, read_task
from vfit.tasks.diff import apply
from vfit.tasks.documents import read_bytes
from vfit.tasks.fault import EvidenceLevel, Label, labels_for
from vfit.tasks.fixes import SUFFIX, fixes_of
from vfit.tasks.manifest import read_manifest
from vfit.tasks.result import Oracle
from vfit.tasks.suite import BehaviourTest
from vfit.tasks.task import Task
from vfit.tasks.tree import PROPERTY_FILE, by_base, definitions_in
from vfit.tasks.truth import Truth
from vfit.workers.local import LocalWorkers
from vfit.workers.pool import Ended

_REFUTED = (Outcome.UNSAFE, Outcome.DISAGREEMENT, Outcome.UNUSABLE)


@dataclass(frozen=True)
class Checked:
    path: Path
    problem: str | None = None


def validate(
    tree: Path,
    replay: bool,
    jobs: int,
    tick: Callable[[], None] = lambda: None,
    chosen: list[Path] | None = None,
) -> Iterator[Checked]:
    """One result per chosen task, and one for each problem of the tree as a whole."""
    paths = definitions_in(tree)
    require_migrated(tree)
    yield from _check_whole(tree, paths)
    groups = by_base(sorted(chosen or paths), tree)
    with closing(LocalWorkers(jobs).run(partial(check_group, tree, replay), groups, tick)) as items:
        for group, item in items:
            if isinstance(item, Checked):
                yield item
            elif isinstance(item, Ended) and item.failure:
                yield Checked(group[0].parent, f"the check broke off: {item.cause}")


def _check_whole(tree: Path, paths: list[Path]) -> Iterator[Checked]:
    file = tree / PROPERTY_FILE
    # A tree without tasks has the file unless it is a project's.
    is_needed = any(b"property_file" in read_bytes(p) for p in paths) if paths else file.exists()
    if is_needed and (
        not file.is_file() or file.read_bytes().split() != PROPERTY.read_bytes().split()
    ):
        yield Checked(file, "is missing, or is not the unreach-call property")
    names = Counter(path.stem for path in paths)
    yield from (
        Checked(path, "another task has the same name") for path in paths if names[path.stem] > 1
    )
    if manifest := read_manifest(tree):
        yield from (Checked(tree / name, problem) for name, problem in manifest.problems(tree))
        files = (*paths, *tree.glob(f"*/c/*/*/*{SUFFIX}"))
        unlisted = (path for path in files if str(path.relative_to(tree)) not in manifest.sha256)
        yield from (
            Checked(path, "is not in the manifest; 'vfit index' adds it") for path in unlisted
        )
    history, present = History(tree), set(paths)
    for label, base in history.bases.items():
        for path in history.unfounded_tasks(base, tree):
            if str(path.relative_to(tree)) not in history.removed and base.outcome in _REFUTED:
                yield Checked(path, f"its base has no proof ({base.reason}); remove it")
        for record in history.candidates[label].values():
            path = tree / base.folder.definition(record.type, record.number)
            is_leaving = str(path.relative_to(tree)) in history.removed  # a kill came between
            if record.outcome is Outcome.TASK and path not in present and not is_leaving:
                yield Checked(path, "was generated, and is gone; 'vfit generate' restores it")


def check_group(tree: Path, replay: bool, paths: list[Path], machine: Machine) -> Iterator[Checked]:
    """Checks the tasks of one base, in this process."""
    tasks = []
    for path in paths:
        try:
            _check_files(task := read_task(path), tree)
        except VfitError as error:
            yield Checked(path, str(error).removeprefix(f"{path}: "))
            continue
        if replay or not needs_build(task):
            tasks.append(task)
        else:
            yield Checked(path)
    with machine.reusing_containers() as reusing:
        yield from (_check_task(runner, replay) for runner in open_runners(tasks, reusing))


def _check_task(runner: Runner[Task], replay: bool) -> Checked:
    try:
        _check_truth(runner.truth(), runner.task.fault.truth)
        _check_fixes(runner.task)
        if replay:
            _check_tests(runner)
        return Checked(runner.task.path)
    except VfitError as error:
        return Checked(runner.task.path, str(error))


def _check_files(task: Task, tree: Path) -> None:
    if task.is_outdated:
        raise NeedsMigration(task.path)
    fault = task.fault
    tests = task.tests()
    if tests and (fault.oracle is Oracle.BEHAVIOUR) != isinstance(tests[0], BehaviourTest):
        raise VfitError(f"its tests are not those of the {fault.oracle} oracle")
    if fault.evidence.level is not EvidenceLevel.PROVED and not any(
        test.fails for test in tests or ()
    ):
        raise VfitError(f"the level {fault.evidence.level} takes a failing test")
    labels = labels_for(tests, Label.COMPILER_DEPENDENT in fault.labels)
    if tuple(label for label in fault.labels if label is not Label.NEW_FEATURE) != labels:
        raise VfitError(f"its tests call for the labels [{', '.join(labels)}]")
    if task.path.relative_to(tree).parts[0] != fault.type or f"_{fault.type}_" not in task.name:
        raise VfitError(f"its folder or name does not fit the fault type {fault.type}")
    task.check_files()
    if not all(truth.faulty for truth in (fault.truth, *fault.truth.of_each_fault)):
        raise VfitError("no element lies on its faulty lines")


def _check_truth(truth: Truth, stated: Truth) -> None:
    if truth.lines != tuple(sorted(stated.lines)):
        lines = list(truth.lines)
        raise VfitError(f"the faulty lines are {list(stated.lines)}, but the diff gives {lines}")
    if (truth.function, truth.omission) != (stated.function, stated.omission):
        raise VfitError(
            f"the diff gives function: {truth.function}, omission: {str(truth.omission).lower()}"
        )
    if truth.faults and truth.faults != stated.faults:
        raise VfitError("the diff gives other lines for its single faults")
    if truth.elements != stated.elements:
        raise VfitError("the elements are not those of the mutant")


def _check_fixes(task: Task) -> None:
    if not task.path.with_suffix(SUFFIX).exists():
        return
    mutant = Elements(Program(source := task.source()))
    for number, fix in enumerate(fixes_of(task).fixes, 1):
        try:
            repaired = Program(source.with_text(apply(fix.diff, source.text)))
            lines = repaired_lines(mutant, repaired, task.fault.truth.lines)
        except VfitError as error:
            raise VfitError(f"fix {number}: {error}") from error
        if lines != fix.lines:
            raise VfitError(
                f"fix {number} names the lines {list(fix.lines)}, but its diff gives {list(lines)}"
            )


def _check_tests(runner: Runner[Task]) -> None:
    fault, label = runner.task.fault, Label.COMPILER_DEPENDENT
    if (tests := runner.task.tests()) is not None:
        runner.check_tests(tests)
    if "gcc" in fault.evidence.tools and label not in fault.labels and runner.depends_on_compiler():
        raise VfitError(f"a test ends otherwise with GCC, which calls for {label}")
