"""Turns pairs of a buggy and a fixed program into tasks whose evidence is their tests."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial

from vfit import __version__
from vfit.dataset.pairs import Pair, Skipped
from vfit.execute.outcomes import prints_as_expected, run_test
from vfit.execute.pool import step_budget
from vfit.execute.second_compiler import depends_on_compiler
from vfit.execute.server import BuildFailed
from vfit.execute.subject import Subject
from vfit.sandbox.machine import Machine
from vfit.syntax.compiler import compiler_versions
from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.repair import Rejected, truth_from_fix
from vfit.syntax.truth import Elements
from vfit.tasks.base import Base
from vfit.tasks.convention import uses_clock
from vfit.tasks.definition import definition_bytes
from vfit.tasks.diff import diff_bytes
from vfit.tasks.source import DataModel, Source
from vfit.tasks.suite import Test, suite_bytes
from vfit.tasks.task import (
    Difficulty,
    Evidence,
    Fault,
    Kind,
    Maker,
    Task,
    UndefinedBehaviour,
    labels_for,
)
from vfit.tasks.tree import Place, plain_name
from vfit.workers.local import LocalWorkers
from vfit.workers.pool import Ended

FAULT_TYPE = "REAL"
BROKE_OFF = "vfit failed on it"
MAX_FIXED_STEPS = 2_000_000
"""A test on which the fixed program runs more statements is left out: each probe repeats it."""
MAX_INPUT_BYTES = 2**20 - 1

_SPARE_STEPS = 100_000  # a buggy program that is merely slower should not count as hanging


@dataclass(frozen=True)
class Imported:
    pair: Pair
    files: dict[str, bytes] = field(default_factory=dict)
    """By their path in the tree, with the definition last. Empty if the pair is skipped."""
    reason: str = ""
    detail: str = ""
    tests: int = 0
    dropped_tests: int = 0


def import_pairs(
    pairs: Sequence[Pair],
    category: str,
    data_model: DataModel,
    version: int,
    jobs: int,
    tick: Callable[[], None],
) -> Iterator[Imported]:
    """One for each pair."""
    work = partial(_import, plain_name(category), data_model, version)
    with closing(LocalWorkers(jobs).run(work, pairs, tick)) as items:
        for pair, item in items:
            if isinstance(item, Imported):
                yield item
            elif isinstance(item, Ended) and item.failure:
                yield Imported(pair, reason=BROKE_OFF, detail=item.cause)


def _import(
    category: str, data_model: DataModel, version: int, pair: Pair, machine: Machine
) -> Iterator[Imported]:
    try:
        yield _task_of(pair, category, data_model, version, machine)
    except Skipped as skipped:
        yield Imported(pair, reason=skipped.reason, detail=skipped.detail)
    except Rejected as error:
        yield Imported(pair, reason=str(error))
    except (DoesNotCompile, BuildFailed) as error:
        yield Imported(pair, reason="a program does not build", detail=str(error))


def _task_of(
    pair: Pair, category: str, data_model: DataModel, version: int, machine: Machine
) -> Imported:
    buggy, fixed = (Program(Source(text, data_model), stdio=True) for text in pair.programs())
    if uses_clock(buggy.text) or uses_clock(fixed.text):
        raise Skipped("it reads the clock")
    elements, given = Elements(buggy, version), pair.tests()
    truth = truth_from_fix(elements, fixed)
    tests = _judged(_passed_by(fixed, given, machine), elements, truth.lines, machine)
    depends = depends_on_compiler(buggy.source, tests, machine) if version > 1 else None
    name = plain_name(pair.name)
    path = Place(category, name).definition(FAULT_TYPE, 1)
    program, diff, suite = (path.with_suffix(each) for each in (".c", ".diff", ".tests.json"))
    fault = Fault(
        FAULT_TYPE,
        category,
        truth,
        f"{category}/{name}",
        hashlib.sha256(fixed.text).hexdigest(),
        Base(name, pair.folder, fixed.source).license,
        Evidence.of_tests({"vfit": __version__, **compiler_versions(depends is not None)}),
        UndefinedBehaviour.UNCHECKED,
        labels_for(tests, depends),
        Difficulty.of(sum(test.fails for test in tests), len(tests)),
        Maker.PEOPLE,
    )
    task = Task(path, program.name, diff.name, suite.name, "", (), data_model, fault, Kind.STDIO)
    files = {
        str(program): buggy.text,
        str(diff): diff_bytes(fixed.text, buggy.text, f"{name}.c", program.name),
        str(suite): suite_bytes(tests),
        str(path): definition_bytes(task),
    }
    return Imported(pair, files, tests=len(tests), dropped_tests=len(given) - len(tests))


def _passed_by(
    fixed: Program, given: list[tuple[str, bytes, bytes | None]], machine: Machine
) -> list[Test]:
    if not given:
        raise Skipped("it has no tests")
    tests = []
    with Subject(fixed, [], machine, traces=False) as subject:
        for name, stdin, stdout in given:
            if stdout is not None and len(stdin) <= MAX_INPUT_BYTES:
                test = Test((), False, name, stdin, stdout, MAX_FIXED_STEPS)
                if prints_as_expected(test, run := run_test(subject, test)):
                    tests.append(replace(test, max_steps=step_budget(run.steps) + _SPARE_STEPS))
    if not tests:
        raise Skipped("the fixed program passes no test")
    return tests


def _judged(
    tests: list[Test], buggy: Elements, faulty: Sequence[int], machine: Machine
) -> list[Test]:
    with Subject(buggy.program, [], machine, traces=False) as subject:
        runs = [run_test(subject, test) for test in tests]
    judged = [
        replace(t, fails=not prints_as_expected(t, run)) for t, run in zip(tests, runs, strict=True)
    ]
    failures = [run for test, run in zip(judged, runs, strict=True) if test.fails]
    if not failures:
        raise Skipped("the buggy program fails no test that the fixed one passes")
    if all(subject.marks.lines(run).isdisjoint(faulty) for run in failures):
        raise Skipped("no failing test runs a changed statement")
    return judged
