"""Runs a faulty program, its tests and its probes, and returns what localizers may know."""

from collections.abc import Sequence

import numpy as np

from vfit.errors import VfitError
from vfit.execute.batch import BatchTest, output_hash
from vfit.execute.build import runtime_object
from vfit.execute.marks import Marks
from vfit.execute.matrix import MAX_TOTAL_STEPS, Bench, Effect, TooCostly
from vfit.execute.outcomes import mismatch, run_test
from vfit.execute.pool import step_budget
from vfit.execute.probing import ChosenProbe, choose_probes, matrix_of, run_probes
from vfit.execute.run import Run
from vfit.execute.selftest import require_native
from vfit.execute.server import BuildFailed
from vfit.execute.subject import Subject
from vfit.sandbox.machine import Machine
from vfit.spectra.budget import Budget
from vfit.spectra.formulas import Flags, Spectrum
from vfit.spectra.observations import Frames, Observations, ProbeList, ProbeMatrix
from vfit.syntax.kinds import CONSTRUCTS
from vfit.syntax.probes import Probes
from vfit.syntax.program import DoesNotCompile, Program
from vfit.syntax.truth import Elements
from vfit.tasks.source import Source
from vfit.tasks.suite import Test
from vfit.tasks.truth import FORMAT_VERSION

OVER_BUDGET = (
    f"its probes run more than {MAX_TOTAL_STEPS:,} statements; "
    "lower --line-ratio or --probes-per-line"
)
"""The one reason that no second try can change."""


class Unobservable(VfitError):
    """The message is the reason, and reads on from the program's name."""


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
    baseline = Baseline(source, tests, machine, budget.seed, version)
    between = clock()
    probes, unbuilt = probe_matrix(baseline, budget, machine)
    return Observations(
        baseline.lines,
        np.array([baseline.probes.statements[line][0].function.name for line in baseline.lines]),
        baseline.failing,
        baseline.coverage,
        baseline.frames(),
        probes,
        budget,
        between - start,
        max(0, clock() - between - float(probes.cpu_seconds.sum())),
        unbuilt,
    )


class Baseline:
    """The runs of the faulty program itself. Raises Unobservable."""

    def __init__(
        self,
        source: Source,
        tests: Sequence[Test],
        machine: Machine,
        seed: int = 0,
        version: int = FORMAT_VERSION,
    ) -> None:
        self.failing: Flags = np.array([test.fails for test in tests], bool)
        if not self.failing.any():
            raise Unobservable("it has no failing test")
        try:
            self.elements = Elements(Program(source, stdio=tests[0].stdin is not None), version)
            with Subject(self.elements.program, [], machine, traces=False) as subject:
                self._runs = [run_test(subject, test) for test in tests]
        except (DoesNotCompile, BuildFailed) as error:
            require_native(source.data_model, machine)
            raise Unobservable(f"it does not build: {error}") from error
        for number, (test, run) in enumerate(zip(tests, self._runs, strict=True), 1):
            if problem := mismatch(test, run):
                raise Unobservable(f"test {number} {problem}")
        if not self.elements.nodes:
            raise Unobservable("it has no statement outside the specification")
        self._marks: Marks = subject.marks
        self.probes = Probes(self.elements, seed)
        self.lines = np.array(sorted(self.probes.statements), np.int64)
        self.coverage = self._coverage()
        self.tests = list(map(self._for_probes, tests, self._runs))

    def chosen_probes(self, budget: Budget) -> list[ChosenProbe]:
        lines = budget.in_order(self.lines, Spectrum.of(self.coverage, self.failing))
        return [e for line in lines for e in choose_probes(line, self.probes.on(line), budget)]

    def frames(self) -> Frames:
        found = [
            (test, depth, mark)
            for test, run in enumerate(self._runs)
            if not run.passed  # a wrong output has no place of failure
            for depth, mark in enumerate(self._own(run.stack))
        ]
        tests, depths, marks = np.array(found, np.int64).reshape(-1, 3).T
        lines = np.array([self._marks.line(mark) for mark in marks], np.int64)
        names = np.array([self._marks.statements[mark].function.name for mark in marks], np.str_)
        return Frames(tests, depths, lines, names)

    def _for_probes(self, test: Test, run: Run) -> BatchTest:
        steps = test.max_steps or step_budget(run.steps)
        if test.stdin is not None:
            return BatchTest((), steps, 0, test.stdin, output_hash(test.stdout))
        return BatchTest(run.inputs, steps, self._check_of(run) if run.failed else 0)

    def _coverage(self) -> Flags:
        hits = np.array([np.frombuffer(run.hits, np.uint8) for run in self._runs])
        starting = (self.probes.statements[line] for line in self.lines)
        marks = ([self._marks.at[node.head.start] for node in nodes] for nodes in starting)
        return np.column_stack([hits[:, each].any(axis=1) for each in marks])

    def _own(self, marks: Sequence[int]) -> list[int]:
        """Those that are not in a function of the specification."""
        is_check, statements = self.elements.specification.is_named_by, self._marks.statements
        return [mark for mark in marks if not is_check(statements[mark].function.name.encode())]

    def _check_of(self, failure: Run) -> int:
        """The mark of the assertion that failed, or of the last branch before `reach_error`."""
        innermost, statements = (self._own(failure.stack) or [0])[0], self._marks.statements
        if not self.elements.specification.is_doomed(statements[innermost]):
            return innermost
        branches = (m for m in self._own(failure.trail) if statements[m].kind in CONSTRUCTS)
        return next(branches, innermost)


def probe_matrix(
    baseline: Baseline, budget: Budget, machine: Machine
) -> tuple[ProbeMatrix, ProbeList]:
    start = machine.sandbox.cpu_clock()
    chosen = baseline.chosen_probes(budget)
    edits = [each.probe.edit for each in chosen]
    found: list[tuple[int, Effect, float]] = []
    if edits:
        with Subject(baseline.elements.program, edits, machine, traces=False) as subject:
            bench = Bench(subject, baseline.tests)
            if (bench.comparison.passes(bench.comparison.original) == baseline.failing).any():
                raise Unobservable("its tests end otherwise when it is built again")
            try:
                chosen, found = run_probes(chosen, lambda index: bench.effect(edits[index]), budget)
            except TooCostly as error:
                raise Unobservable(OVER_BUDGET) from error
    return matrix_of(chosen, found, len(baseline.tests), machine.sandbox.cpu_clock() - start)
