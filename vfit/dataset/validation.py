"""Checks a tree from its own files alone."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from vfit.dataset.tested_validation import check_tested, replay_project
from vfit.errors import VfitError
from vfit.execute.replay import Replayer
from vfit.execute.run import Outcome
from vfit.execute.second_compiler import depends_on_compiler
from vfit.generate.journal import History
from vfit.generate.pipeline import unfounded_tasks
from vfit.generate.records import Result
from vfit.resources import PROPERTY
from vfit.sandbox.machine import Machine
from vfit.syntax.change import classify
from vfit.syntax.guards import unguards_a_check
from vfit.syntax.program import Program
from vfit.syntax.repair import repaired_lines
from vfit.syntax.specification import Specification
from vfit.syntax.truth import Elements
from vfit.tasks.definition import read_task
from vfit.tasks.diff import apply
from vfit.tasks.documents import read_bytes
from vfit.tasks.edit import Edit
from vfit.tasks.fixes import SUFFIX, fixes_of
from vfit.tasks.manifest import read_manifest
from vfit.tasks.properties import Property
from vfit.tasks.source import Source
from vfit.tasks.suite import Test
from vfit.tasks.task import EVIDENCE_RULE, Kind, Label, Task, labels_for
from vfit.tasks.tree import PROPERTY_FILE, Place, by_base, definitions_in, property_file
from vfit.tasks.truth import FORMAT_VERSION
from vfit.verify.outdated import why_outdated
from vfit.workers.local import LocalWorkers
from vfit.workers.pool import Ended

_REFUTED = (Result.UNSAFE, Result.DISAGREEMENT, Result.UNUSABLE)


@dataclass(frozen=True)
class Checked:
    path: Path
    problem: str | None = None
    has_older_truth: bool = False
    has_outdated_proof: bool = False


def validate(
    tree: Path,
    replay: bool,
    jobs: int,
    tick: Callable[[], None] = lambda: None,
) -> Iterator[Checked]:
    """One result per task, and one for each problem of the tree as a whole."""
    paths = definitions_in(tree)
    yield from _check_whole(tree, paths)
    groups = by_base(paths, tree)
    with closing(
        LocalWorkers(jobs).run(partial(_check_group, tree, replay), groups, tick)
    ) as items:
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
        for path in unfounded_tasks(history, base, tree):
            if str(path.relative_to(tree)) not in history.removed and base.outcome in _REFUTED:
                yield Checked(path, f"its base has no proof ({base.reason}); remove it")
        for record in history.candidates[label].values():
            path = tree / Place(base.category, base.name).definition(record.type, record.number)
            is_leaving = str(path.relative_to(tree)) in history.removed  # a kill came between
            if record.outcome is Result.TASK and path not in present and not is_leaving:
                yield Checked(path, "was generated, and is gone; 'vfit generate' restores it")


def _check_group(
    tree: Path, replay: bool, paths: list[Path], machine: Machine
) -> Iterator[Checked]:
    bases, in_project = _Bases(machine), []
    for path in paths:
        try:
            task = read_task(path)
            fault, depends = task.fault, Label.COMPILER_DEPENDENT in task.fault.labels
            is_older = fault.truth.version < FORMAT_VERSION
            if fault.labels != (labels := labels_for(tests := task.tests(), depends)):
                raise VfitError(f"its tests call for the labels [{', '.join(labels)}]")
            if task.kind is not Kind.VERIFICATION:
                check_tested(task, tests or [], replay, machine)
                in_project += [task] if task.project and replay else []
                yield from [] if task.project and replay else [Checked(path, None, is_older)]
                continue
            _check_files(task, tree, mutant := task.source())
            base, elements = task.base(), Elements(Program(mutant), fault.truth.version)
            _check_truth(task, elements, *bases.analysed(base))
            _check_fixes(task, elements)
            if replay and tests is not None:
                with Replayer(mutant, machine) as replayer:
                    _check_outcomes(tests, replayer, bases.replayer(base))
                if "gcc" in fault.evidence.tools and not depends:
                    _check_with_gcc(mutant, tests, machine)
            evidence = fault.evidence
            is_outdated = evidence.rule < EVIDENCE_RULE and bool(
                why_outdated(base, evidence.proved_by, evidence.strict)
            )
            yield Checked(path, None, is_older, is_outdated)
        except VfitError as error:
            yield Checked(path, str(error).removeprefix(f"{path}: "))
    bases.close()
    if in_project:
        for task, problem in replay_project(in_project, machine):
            yield Checked(task.path, problem, task.fault.truth.version < FORMAT_VERSION)


class _Bases:
    """Parses and builds a base once for all its tasks."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._analysed: dict[tuple[bytes, str], tuple[Program, Specification]] = {}
        self._replayers: dict[tuple[bytes, str], Replayer] = {}

    def analysed(self, base: Source) -> tuple[Program, Specification]:
        key = base.flattened(), base.data_model
        if key not in self._analysed:
            program = Program(base)
            self._analysed[key] = program, Specification(program)
        return self._analysed[key]

    def replayer(self, base: Source) -> Replayer:
        key = base.flattened(), base.data_model
        if key not in self._replayers:
            self._replayers[key] = Replayer(base, self._machine)
        return self._replayers[key]

    def close(self) -> None:
        for replayer in self._replayers.values():
            replayer.close()


def _check_files(task: Task, tree: Path, mutant: Source) -> None:
    stated = property_file(mutant.flattened())
    if (task.path.parent / task.property_file).resolve() != (tree / stated).resolve():
        raise VfitError(f"property_file is not the tree's {stated}")
    if stated != PROPERTY_FILE and Property.stated_in(read_bytes(tree / stated)) != stated.name:
        raise VfitError(f"{stated} holds another property")
    if (
        task.path.relative_to(tree).parts[0] != task.fault.type
        or f"_{task.fault.type}_" not in task.name
    ):
        raise VfitError(f"its folder or name does not fit the fault type {task.fault.type}")
    if missing := set(task.headers) - set(mutant.headers):
        raise VfitError(f"the header {min(missing)} is missing")


def _check_truth(task: Task, mutant: Elements, base: Program, specification: Specification) -> None:
    change = classify(base, Edit.between(base.text, mutant.program.text))
    if change is None:
        raise VfitError("the diff changes no code")
    if any(map(specification.touches, change.lost(base.tokens))):
        raise VfitError("the diff changes the specification")
    if mutant.version > 1 and unguards_a_check(change, base, specification):
        raise VfitError("the diff changes the specification: an assertion loses its guard")
    truth, stated = mutant.truth(change), task.fault.truth
    if truth is None or truth.lines != tuple(sorted(stated.lines)):
        lines = list(truth.lines if truth else ())
        raise VfitError(f"the faulty lines are {list(stated.lines)}, but the diff gives {lines}")
    if (truth.function, truth.omission) != (stated.function, stated.omission):
        raise VfitError(
            f"the diff gives function: {truth.function}, omission: {str(truth.omission).lower()}"
        )
    if truth.elements != stated.elements:
        raise VfitError("the elements are not those of the mutant")


def _check_fixes(task: Task, mutant: Elements) -> None:
    source = mutant.program.source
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


def _check_with_gcc(mutant: Source, tests: list[Test], machine: Machine) -> None:
    if depends_on_compiler(mutant, tests, machine):
        raise VfitError(
            f"a test ends otherwise with GCC, which calls for {Label.COMPILER_DEPENDENT}"
        )


def _check_outcomes(tests: list[Test], mutant: Replayer, base: Replayer) -> None:
    passes = (Outcome.ENDED, Outcome.EXHAUSTED)
    for number, test in enumerate(tests, 1):
        outcome = mutant.outcome(test.inputs)
        if outcome not in ((Outcome.FAILED,) if test.fails else passes):
            raise VfitError(
                f"test {number} should {'fail' if test.fails else 'pass'}, but {outcome.value}"
            )
        if (outcome := base.outcome(test.inputs)) not in passes:
            raise VfitError(f"test {number} should pass on the base, but {outcome.value}")
