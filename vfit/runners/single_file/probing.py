"""Runs the tests of a program that is one file on its probes."""

import time
from collections.abc import Sequence

import numpy as np

from vfit.runners.batch import CODES, BatchTest, Rows
from vfit.runners.effects import Comparison, Effect
from vfit.runners.run import Ending
from vfit.runners.runner import Unobservable
from vfit.runners.single_file.server import BuildFailed
from vfit.runners.single_file.switched_build import SwitchedBuild
from vfit.syntax.program import DoesNotCompile
from vfit.tasks.edit import Edit

MAX_TOTAL_STEPS = 20 * 10**9
"""For all probes of a program. A count, so that load does not decide what can be observed."""
OVER_BUDGET = (
    f"its probes run more than {MAX_TOTAL_STEPS:,} statements; "
    "lower --line-ratio or --probes-per-line"
)
"""The one reason that no second try can change."""

_STEPS_OF_A_TIMEOUT = 2 * 10**9


class ProbedProgram:
    """A program with its probes and its tests."""

    def __init__(self, build: SwitchedBuild, tests: Sequence[BatchTest]) -> None:
        self._build, self._tests = build, tests
        self._steps = 0
        outputs = [test.expected_output for test in tests if test.expected_output is not None]
        results = [test.expected for test in tests if test.expected]
        rows = build.base.run_batch(tests)
        self.comparison = Comparison(rows, build.marks.block_marks, outputs, results)

    def rows(self, edit: Edit) -> Rows | None:
        """None if the probe does not compile. Only the tests that reach it are run."""
        rows = self.comparison.original.copy()
        reaching = np.flatnonzero(rows["hits"][:, self._build.sites(edit)].any(axis=1)).tolist()
        try:
            with self._build.mutant(edit) as probe:
                rows[reaching] = fresh = probe.run_batch([self._tests[each] for each in reaching])
        except (DoesNotCompile, BuildFailed):
            return None
        # A probe that follows a wild pointer can write over the count of its steps.
        is_overwritten = fresh["steps"] > [2 * self._tests[each].max_steps for each in reaching]
        rows["outcome"][np.compress(is_overwritten, reaching).astype(int)] = CODES[Ending.CRASHED]
        timeouts = int((fresh["outcome"] == CODES[Ending.TIMED_OUT]).sum())
        self._steps += int(fresh["steps"][~is_overwritten].sum()) + timeouts * _STEPS_OF_A_TIMEOUT
        if self._steps > MAX_TOTAL_STEPS:
            raise Unobservable(OVER_BUDGET)
        return rows

    def effect(self, edit: Edit) -> tuple[Effect, float] | None:
        """With the seconds that it took. None if the probe does not compile."""
        start = time.perf_counter()
        if (rows := self.rows(edit)) is None:
            return None
        return self.comparison.effect(rows), time.perf_counter() - start
