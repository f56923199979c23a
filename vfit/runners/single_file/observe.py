"""Runs a faulty program, its tests and its probes, and returns what localizers may know."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vfit.runners.baseline import Baseline
from vfit.runners.batch import BatchTest, ExpectedOutput
from vfit.runners.run import Run
from vfit.runners.runner import Unobservable
from vfit.runners.single_file.build import runtime_object
from vfit.runners.single_file.outcomes import mismatch, run_test
from vfit.runners.single_file.pool import step_budget
from vfit.runners.single_file.probing import ProbedProgram
from vfit.runners.single_file.result import result_code_for
from vfit.runners.single_file.selftest import require_native
from vfit.runners.single_file.server import BuildFailed
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.sandbox.machine import Machine
from vfit.spectra.budget import Budget
from vfit.spectra.observations import Observations
from vfit.syntax.kinds import CONSTRUCTS
from vfit.syntax.probes import Probes
from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.terms import terms_of
from vfit.syntax.truth import Elements
from vfit.syntax.warnings import warnings_in
from vfit.tasks.edit import Edit
from vfit.tasks.source import Source
from vfit.tasks.suite import Test
from vfit.tasks.truth import FORMAT_VERSION


def observe(
    source: Source,
    tests: Sequence[Test],
    budget: Budget,
    machine: Machine,
    version: int = FORMAT_VERSION,
) -> Observations:
    """Takes the faulty program and its tests alone, so that no answer can leak.

    `version` is that of the task's format, which says what its elements are.
    """
    clock = machine.sandbox.cpu_clock
    runtime_object(source.data_model, machine.cache)  # no part of any one task's cost
    start = clock()
    tested = TestedProgram(source, tests, machine, version)
    baseline, between = tested.baseline, clock()
    if edits := tested.choose_probes(budget):
        with tested.build.with_edits(edits) as build:
            probed = ProbedProgram(build, tested.tests)
            if (probed.comparison.passes(probed.comparison.original) == baseline.failing).any():
                raise Unobservable("its tests end otherwise when it is built again")
            baseline.run_probes(budget, lambda index: probed.effect(edits[index]))
    observed = baseline.observations(budget, between - start, clock() - between)
    return replace(observed, terms=terms_of(observed, [source.text], warnings_in(source)))


class TestedProgram:
    """A faulty program whose tests have been run. Raises Unobservable."""

    __test__ = False  # not one of pytest's

    def __init__(
        self, source: Source, tests: Sequence[Test], machine: Machine, version: int = FORMAT_VERSION
    ) -> None:
        if not any(test.fails for test in tests):
            raise Unobservable("it has no failing test")
        try:
            self.elements = Elements(Program(source, stdio=tests[0].stdin is not None), version)
            code = result_code_for(tests, program := self.elements.program)
            self.build = SwitchedBuild(program, [], machine, traces=False, result_code=code)
            with self.build as build:
                runs = [run_test(build, test) for test in tests]
        except (DoesNotCompile, BuildFailed) as error:
            require_native(source.data_model, machine)
            raise Unobservable(f"it does not build: {error}") from error
        for number, (test, run) in enumerate(zip(tests, runs, strict=True), 1):
            if problem := mismatch(test, run):
                raise Unobservable(f"test {number} {problem}")
        if not self.elements.nodes:
            raise Unobservable("it has no statement outside the specification")
        marks = self._marks = build.marks
        starting = {
            line: (nodes[0].function.name, [marks.at[node.head.start] for node in nodes])
            for line, nodes in Probes(self.elements, 0).statements.items()
        }
        # A wrong output has no place of failure.
        stacks = [[] if run.passed else self._frames(run.stack) for run in runs]
        hits = [np.frombuffer(run.hits, np.uint8) for run in runs]
        self.baseline = Baseline(tests, starting, hits, stacks)
        self.tests = list(map(self._for_probes, tests, runs))

    def choose_probes(self, budget: Budget) -> list[Edit]:
        self.baseline.choose_probes(budget, Probes(self.elements, budget.seed).on)
        return [each.probe.edit for each in self.baseline.chosen]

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
