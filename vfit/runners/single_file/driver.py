"""The engine's driver for a faulty program that is one file."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cache, partial
from random import Random
from typing import Self

import numpy as np

from vfit.runners.runner import Subject
from vfit.runners.runs import (
    CODES,
    Baseline,
    Driver,
    Effort,
    Ending,
    NotBuilt,
    NothingFails,
    Numbers,
    PlacedEdit,
    Request,
    Runs,
    Unobservable,
    step_budget,
)
from vfit.runners.single_file.build import runtime_object
from vfit.runners.single_file.own_tests import GivenTests, find_tests, tests_from
from vfit.runners.single_file.replay import FileTest, mismatch, require_native, run_test
from vfit.runners.single_file.result import result_code_for
from vfit.runners.single_file.run import NO_STATUS, BatchTest, ExpectedOutput, Rows, Run, passed
from vfit.runners.single_file.server import BuildFailed
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.sandbox.machine import Machine
from vfit.spectra.formulas import Flags, Integers
from vfit.spectra.observations import Observations
from vfit.syntax.front_end import warnings_in
from vfit.syntax.kinds import CONSTRUCTS
from vfit.syntax.probes import Probes
from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.terms import terms_of
from vfit.syntax.truth import Elements
from vfit.tasks.source import Source
from vfit.tasks.suite import BehaviourTest, StdioTest, Test, input_tests, stdio_tests

_STEPS_OF_A_TIMEOUT = np.uint64(2 * 10**9)
_ENDED, _EXHAUSTED, _TIMED_OUT = (
    CODES[ending] for ending in (Ending.ENDED, Ending.EXHAUSTED, Ending.TIMED_OUT)
)
_MIXER = np.uint64(0x100000001B3)


@dataclass(frozen=True)
class SingleFileSubject(Subject):
    file: str
    source: Source
    tests: Sequence[Test] | None
    given: GivenTests | None = None
    """Files to make its tests of. Without any, they are found by search."""
    seed: int = 0
    """The seed of that search."""

    def identity(self) -> bytes:
        return repr(tuple(self.source)).encode()

    def texts(self) -> dict[str, bytes]:
        return {self.file: self.source.text}

    @classmethod
    @contextmanager
    def built(cls, subjects: Sequence[Self], machine: Machine) -> Iterator[Sequence[Driver]]:
        with ExitStack() as stack:
            drivers = [SingleFileDriver(subject, machine) for subject in subjects]
            for driver in drivers:
                stack.callback(driver.close)
            yield drivers


class SingleFileDriver(Driver):
    """Marks count the coverage, and the tests of a mutant share one process."""

    effort = Effort(
        lines=400,
        conditions=400,
        first_probes=6,
        promising_lines=12,
        further_probes=48,
        failing_tests=10,
        first_passing_tests=6,
        broken_share=0.5,
        passing_tests=40,
        test_steps=50_000,
        evaluations=63,
        earlier_evaluations=0,
        probe_steps=20 * 10**9,
        guided_steps=150_000_000,
        flip_steps=100_000_000,
    )

    def __init__(self, subject: SingleFileSubject, machine: Machine) -> None:
        self._subject, self.machine, self._resources = subject, machine, ExitStack()
        self._planned: Sequence[PlacedEdit] = ()
        self._mutants: SwitchedBuild | None = None

    def run_tests(self) -> Baseline:
        source = self._subject.source
        self.tests, notes = self._own_tests()
        if not any(test.fails for test in self.tests):
            raise NothingFails
        runtime_object(source.data_model, self.machine.cache)  # no part of any one task's cost
        start, self._cpu_before = self.clock(), self.machine.sandbox.cpu_clock()
        self.machine = self._resources.enter_context(self.machine.reusing_containers())
        try:
            self.elements = Elements(Program(source, stdio=isinstance(self.tests[0], StdioTest)))
            code = result_code_for(self.tests, program := self.elements.program)
            self.own_build = SwitchedBuild(
                program, [], self.machine, traces=False, result_code=code
            )
        except (DoesNotCompile, BuildFailed) as error:
            require_native(source.data_model, self.machine)
            raise Unobservable(f"it does not build: {error}") from error
        with self.own_build as build:
            self.runs = [run_test(build, test) for test in self.tests]
            self._require_usable()
            self.batch = list(map(self._for_probes, self.tests, self.runs))
            self.first_rows = build.base.run_batch(self.batch)
        self._probes = cache(partial(Probes, self.elements))
        self._criteria = _Criteria(self.tests, self.first_rows)
        blocks = build.marks.block_marks
        self._block_marks = np.concatenate(blocks)
        self._block_starts = np.cumsum([0, *map(len, blocks[:-1])])
        observed, seconds = self._observed(), self.clock() - start
        terms = terms_of(observed, [source.text], warnings_in(source))
        every_test = np.arange(len(self.tests))
        return Baseline(
            self.tests,
            self.record(self.first_rows, every_test),
            [run.steps for run in self.runs],
            replace(observed, cpu_seconds=seconds, terms=terms, notes=tuple(notes)),
            self._subject.texts(),
        )

    def marks_by_line(self) -> dict[int, list[int]]:
        """The marks of the elements that start on each line, in order."""
        at, statements = self.own_build.marks.at, self._probes(0).statements
        return {
            line: [at[node.head.start] for node in nodes]
            for line, nodes in sorted(statements.items())
            if nodes
        }

    def probes_at(self, place: int, seed: int) -> tuple[Probes, int]:
        return self._probes(seed), place

    def plan(self, mutants: Sequence[PlacedEdit]) -> None:
        self._planned = mutants

    def build(self) -> None:
        self._close_mutants()
        self._mutants = self.own_build.with_edits([mutant.edit for mutant in self._planned])

    def is_switched(self, mutant: PlacedEdit) -> bool:
        return bool(self._mutants and self._mutants.is_switched(mutant.edit))

    def reaching(self, mutant: PlacedEdit) -> Flags:
        return np.asarray(self.first_rows["hits"][:, self.own_build.sites(mutant.edit)].any(axis=1))

    def run(self, request: Request) -> Runs:
        assert self._mutants
        tests, mutant, flips, _ = request
        batch = [self.batch[test] for test in tests]
        if flips:
            batch = [replace(test, flipped=flip) for test, flip in zip(batch, flips, strict=True)]
        if mutant is None:
            return self.record(self._mutants.base.run_batch(batch), np.array(tests, np.int64))
        try:
            with self._mutants.mutant(mutant.edit) as variant:
                return self.record(variant.run_batch(batch), np.array(tests, np.int64))
        except (DoesNotCompile, BuildFailed) as error:
            raise NotBuilt(str(error)) from error

    def record(self, rows: Rows, tests: Integers) -> Runs:
        """`tests` has the test of each row."""
        covered = rows["hits"][:, self._block_marks] > 0
        return Runs(
            rows["outcome"],
            self._criteria.passes(rows, tests),
            rows["steps"] + _STEPS_OF_A_TIMEOUT * (rows["outcome"] == _TIMED_OUT),
            self._criteria.result(rows, tests),
            rows["place"],
            rows["evaluations"],
            rows["flipped_at"],
            np.logical_or.reduceat(covered, self._block_starts, axis=1),
        )

    def clock(self) -> float:
        """Wall time, since a container's CPU time is known only when it has ended."""
        return time.perf_counter()

    def finish(self, observed: Observations) -> Observations:
        self.close()
        return observed.costing(self.machine.sandbox.cpu_clock() - self._cpu_before)

    def close(self) -> None:
        self._close_mutants()
        self._resources.close()

    def _close_mutants(self) -> None:
        if self._mutants:
            self._mutants.close()
        self._mutants = None

    def _own_tests(self) -> tuple[Sequence[FileTest], list[str]]:
        """The tests that are given or found, and notes on them."""
        subject = self._subject
        if subject.tests is not None:
            is_stdio = any(isinstance(test, StdioTest) for test in subject.tests)
            return stdio_tests(subject.tests) if is_stdio else input_tests(subject.tests), []
        if subject.given:
            return tests_from(subject.given, subject.source, self.machine)
        return find_tests(subject.source, self.machine, Random(subject.seed)), []

    def _require_usable(self) -> None:
        for number, (test, run) in enumerate(zip(self.tests, self.runs, strict=True), 1):
            if problem := mismatch(test, run):
                raise Unobservable(f"test {number} {problem}")
        if not self.elements.nodes:
            raise Unobservable("it has no statement outside the specification")

    def _observed(self) -> Observations:
        marks, statements = self.marks_by_line(), self._probes(0).statements
        hits = np.array([np.frombuffer(run.hits, np.uint8) for run in self.runs])
        return Observations.of_runs(
            {line: statements[line][0].function.name for line in marks},
            [test.fails for test in self.tests],
            np.column_stack([hits[:, own].any(axis=1) for own in marks.values()]),
            # A wrong output has no place of failure.
            [[] if run.passed else self._frames(run.stack) for run in self.runs],
            [
                run.printed.decode(errors="replace") if test.fails else ""
                for test, run in zip(self.tests, self.runs, strict=True)
            ],
        )

    def _for_probes(self, test: FileTest, run: Run) -> BatchTest:
        if isinstance(test, StdioTest):
            return BatchTest((), test.max_steps, stdin=test.stdin)
        if isinstance(test, BehaviourTest):
            return BatchTest(test.inputs, step_budget(run.steps))
        return BatchTest(
            run.inputs, step_budget(run.steps), self._check_of(run) if run.failed else 0
        )

    def _frames(self, stack: Sequence[int]) -> list[tuple[str, int]]:
        """The frames of a stack that lie outside the specification."""
        covers, marks = self.elements.specification.covers, self.own_build.marks
        return marks.frames(
            mark for mark in stack if not covers(marks.statements[mark].function.span)
        )

    def _outside_checks(self, marks: Sequence[int]) -> list[int]:
        """The marks that are not in a function such as `__VERIFIER_assert`."""
        is_check, statements = (
            self.elements.specification.is_named_by,
            self.own_build.marks.statements,
        )
        return [mark for mark in marks if not is_check(statements[mark].function.name.encode())]

    def _check_of(self, failure: Run) -> int:
        """The mark of the assertion that failed, or of the last branch before `reach_error`."""
        statements = self.own_build.marks.statements
        innermost = (self._outside_checks(failure.stack) or [0])[0]
        if not self.elements.specification.is_doomed(statements[innermost]):
            return innermost
        trail = self._outside_checks(failure.trail)
        return next((mark for mark in trail if statements[mark].kind in CONSTRUCTS), innermost)


class _Criteria:
    """Judges the rows of a batch, by what each kind of test expects."""

    def __init__(self, tests: Sequence[FileTest], first_rows: Rows) -> None:
        outputs = [ExpectedOutput.of(test) for test in tests if isinstance(test, StdioTest)]
        results = [test.expected for test in tests if isinstance(test, BehaviourTest)]
        self._outputs = np.array([output.hash for output in outputs], np.uint64)
        self._masks = np.array([output.mask for output in outputs], np.uint64)
        parts = [
            (
                NO_STATUS if result.exit_status is None else result.exit_status,
                result.globals,
                result.output or 0,
            )
            for result in results
        ]
        self._results = np.array(parts, np.uint64)
        self._takes_any_output = np.array([result.output is None for result in results], bool)
        self._checks = np.where(passed(first_rows), 0, first_rows["watched_hits"])
        """How often a failing test runs the assertion that fails, the last time included."""

    def passes(self, rows: Rows, tests: Integers) -> Flags:
        """A failing test that runs out of inputs passes only if it got past its failure."""
        has_ended = rows["outcome"] == _ENDED
        if len(self._outputs):
            return np.asarray(has_ended & (self.result(rows, tests) == self._outputs[tests]))
        if len(self._results):
            status, globals_, output = self._results[tests].T
            has_result = (rows["status"] == status) & (rows["globals"] == globals_)
            has_output = self._takes_any_output[tests] | (rows["output"] == output)
            return np.asarray(passed(rows) & has_result & has_output)
        got_past = rows["watched_hits"] >= self._checks[tests]
        return np.asarray(has_ended | ((rows["outcome"] == _EXHAUSTED) & got_past))

    def result(self, rows: Rows, tests: Integers) -> Numbers:
        """A hash of what the tests see of each run."""
        if len(self._outputs):
            return np.asarray(rows["output"] & self._masks[tests])
        if len(self._results):
            return np.asarray((rows["output"] * _MIXER + rows["globals"]) * _MIXER + rows["status"])
        return np.asarray(rows["output"])
