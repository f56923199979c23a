"""A faulty program that is one file, with its tests run."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Self

import numpy as np

from vfit.runners.batch import CODES, BatchTest, ExpectedOutput, Rows
from vfit.runners.effects import Comparison, Effect
from vfit.runners.run import Ending, Run
from vfit.runners.runner import Unobservable
from vfit.runners.single_file.outcomes import mismatch, run_test
from vfit.runners.single_file.pool import step_budget
from vfit.runners.single_file.result import result_code_for
from vfit.runners.single_file.selftest import require_native
from vfit.runners.single_file.server import BuildFailed
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.runners.tested import Effort, Flip, PlacedEdit, TestedSubject, spectra_of
from vfit.sandbox.channel import Closing
from vfit.sandbox.machine import Machine
from vfit.syntax.front_end import warnings_in
from vfit.syntax.kinds import CONSTRUCTS
from vfit.syntax.probes import Probes
from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.terms import terms_of
from vfit.syntax.truth import Elements
from vfit.tasks.source import Source
from vfit.tasks.suite import Test

_STEPS_OF_A_TIMEOUT = 2 * 10**9


class TestedProgram(TestedSubject, Closing):
    effort = Effort(
        lines=400,
        first_probes=6,
        promising_lines=12,
        further_probes=48,
        failing_tests=10,
        passing_tests=40,
        steps=50_000,
        evaluations=63,
    )

    def __init__(self, source: Source, tests: Sequence[Test], machine: Machine) -> None:
        """It takes the faulty program and its tests alone, so that no answer can leak.

        `version` is that of the task's format, which says what its elements are.
        Raises Unobservable.
        """
        start, self.machine, self.tests = self.clock(), machine, tests
        if not any(test.fails for test in tests):
            raise Unobservable("it has no failing test")
        try:
            self.elements = Elements(Program(source, stdio=tests[0].stdin is not None))
            code = result_code_for(tests, program := self.elements.program)
            self.own_build = SwitchedBuild(program, [], machine, traces=False, result_code=code)
            with self.own_build as build:
                runs = self.runs = [run_test(build, test) for test in tests]
        except (DoesNotCompile, BuildFailed) as error:
            require_native(source.data_model, machine)
            raise Unobservable(f"it does not build: {error}") from error
        for number, (test, run) in enumerate(zip(tests, runs, strict=True), 1):
            if problem := mismatch(test, run):
                raise Unobservable(f"test {number} {problem}")
        if not self.elements.nodes:
            raise Unobservable("it has no statement outside the specification")
        marks = self._marks = build.marks
        self._probes = cache(partial(Probes, self.elements))
        self.starting = {
            line: (nodes[0].function.name, [marks.at[node.head.start] for node in nodes])
            for line, nodes in self._probes(0).statements.items()
        }
        """By line: the function and the marks of the elements that start there."""
        # A wrong output has no place of failure.
        stacks = [[] if run.passed else self._frames(run.stack) for run in runs]
        hits = [np.frombuffer(run.hits, np.uint8) for run in runs]
        spectra, seconds = spectra_of(tests, self.starting, hits, stacks), self.clock() - start
        terms = terms_of(spectra, [source.text], warnings_in(source))
        self.observed = replace(spectra, cpu_seconds=seconds, terms=terms)
        self.steps = [run.steps for run in runs]
        self.batch = list(map(self._for_probes, tests, runs))
        self._mutants: SwitchedBuild | None = None

    def probes_at(self, place: int, seed: int) -> tuple[Probes, int]:
        return self._probes(seed), place

    @classmethod
    def build(cls, wanted: Mapping[Self, Sequence[PlacedEdit]]) -> None:
        for tested, mutants in wanted.items():
            tested._build_own(mutants)

    def is_switched(self, mutant: PlacedEdit) -> bool:
        return bool(self._mutants and self._mutants.is_switched(mutant.edit))

    def effect(self, mutant: PlacedEdit, tests: Sequence[int] | None = None) -> Effect | None:
        assert self._mutants
        run = self._comparison.reaching(self._mutants.sites(mutant.edit), tests)
        try:
            rows = self._run(mutant, [self.batch[each] for each in run])
        except (DoesNotCompile, BuildFailed):
            return None
        return self._comparison.effect(rows, run)

    def flips(self, mutant: PlacedEdit, test: int, evaluations: Sequence[int]) -> list[Flip]:
        rows = self._run(mutant, [replace(self.batch[test], flipped=e) for e in evaluations])
        passes = self._comparison.passes(rows, np.array([test])).tolist()
        return list(map(Flip, passes, rows["evaluations"].tolist(), rows["flipped_at"].tolist()))

    def checks_until_failure(self, test: int) -> int:
        """How often the assertion that fails is run, the last time included. It needs a build."""
        return int(self._comparison.original["watched_hits"][test])

    def clock(self) -> float:
        """Wall time, since a container's CPU time is known only when it has ended."""
        return time.perf_counter()

    def close(self) -> None:
        if self._mutants:
            self._mutants.close()
        self._mutants = None

    def _build_own(self, mutants: Sequence[PlacedEdit]) -> None:
        self.close()
        self.machine.deadline.seconds_left()
        build = self._mutants = self.own_build.with_edits([each.edit for each in mutants])
        outputs = [test.expected_output for test in self.batch if test.expected_output is not None]
        results = [test.expected for test in self.batch if test.expected]
        rows = build.base.run_batch(self.batch)
        self._comparison = Comparison(rows, build.marks.block_marks, outputs, results)
        if (self._comparison.passes(rows) == self.observed.failing).any():
            raise Unobservable("its tests end otherwise when it is built again")

    def _run(self, mutant: PlacedEdit, tests: Sequence[BatchTest]) -> Rows:
        assert self._mutants
        self.machine.deadline.seconds_left()
        with self._mutants.mutant(mutant.edit) as variant:
            rows = variant.run_batch(tests)
        timeouts = int((rows["outcome"] == CODES[Ending.TIMED_OUT]).sum())
        self.spent_steps += int(rows["steps"].sum()) + timeouts * _STEPS_OF_A_TIMEOUT
        return rows

    def _for_probes(self, test: Test, run: Run) -> BatchTest:
        steps = test.max_steps or step_budget(run.steps)
        if test.stdin is not None:
            return BatchTest((), steps, 0, test.stdin, ExpectedOutput.of(test))
        if test.expected:
            return BatchTest(test.inputs, steps, expected=test.expected)
        return BatchTest(run.inputs, steps, self._check_of(run) if run.failed else 0)

    def _frames(self, stack: Sequence[int]) -> list[tuple[str, int]]:
        """Without the functions of the specification."""
        covers, statements = self.elements.specification.covers, self._marks.statements
        return self._marks.frames(m for m in stack if not covers(statements[m].function.span))

    def _own(self, marks: Sequence[int]) -> list[int]:
        """Those that are not in a function such as `__VERIFIER_assert`."""
        is_check, statements = self.elements.specification.is_named_by, self._marks.statements
        return [mark for mark in marks if not is_check(statements[mark].function.name.encode())]

    def _check_of(self, failure: Run) -> int:
        """The mark of the assertion that failed, or of the last branch before `reach_error`."""
        innermost, statements = (self._own(failure.stack) or [0])[0], self._marks.statements
        if not self.elements.specification.is_doomed(statements[innermost]):
            return innermost
        branches = (m for m in self._own(failure.trail) if statements[m].kind in CONSTRUCTS)
        return next(branches, innermost)
