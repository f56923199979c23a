"""Runs the tests on probes, and says what each probe does to each test."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vfit.errors import VfitError
from vfit.execute.batch import CODES, BatchTest, Rows, passed
from vfit.execute.run import Outcome
from vfit.execute.server import BuildFailed
from vfit.execute.subject import Subject
from vfit.spectra.formulas import Flags, Floats, divide
from vfit.syntax.program import DoesNotCompile
from vfit.tasks.edit import Edit

MAX_TOTAL_STEPS = 20 * 10**9
"""For all probes of a program. A count, so that load does not decide what can be observed."""

_ENDED, _EXHAUSTED = CODES[Outcome.ENDED], CODES[Outcome.EXHAUSTED]
_STEPS_OF_A_TIMEOUT = 2 * 10**9


class TooCostly(VfitError):
    pass


@dataclass(frozen=True)
class Effect:
    """Of one probe, per test. See `ProbeMatrix`."""

    passes: Flags
    kills: Flags
    distance: Floats


class Comparison:
    """Holds the runs of a probe against those of the program itself."""

    def __init__(
        self, original: Rows, block_marks: list[list[int]], outputs: Sequence[int] = ()
    ) -> None:
        """`outputs` are the hashes of what a stdio program should print."""
        self.original, self._outputs = original, np.array(outputs, np.uint64)
        self._marks = np.concatenate(block_marks)
        self._starts = np.cumsum([0, *map(len, block_marks[:-1])])
        self._blocks = self._blocks_of(original)
        self._fails = ~passed(original)

    def passes(self, rows: Rows) -> Flags:
        """A failing test that runs out of inputs passes only if it got past its failure."""
        if len(self._outputs):
            return np.asarray((rows["outcome"] == _ENDED) & (rows["output"] == self._outputs))
        got_past = ~self._fails | (rows["watched_hits"] >= self.original["watched_hits"])
        return np.asarray(
            (rows["outcome"] == _ENDED) | ((rows["outcome"] == _EXHAUSTED) & got_past)
        )

    def effect(self, rows: Rows) -> Effect:
        original, blocks = self.original, self._blocks_of(rows)
        kills = (rows["outcome"] != original["outcome"]) | (rows["output"] != original["output"])
        kills |= self._fails & (rows["place"] != original["place"])
        shared = (blocks & self._blocks).sum(axis=1)
        cosine = np.sqrt(divide(shared**2, blocks.sum(axis=1) * self._blocks.sum(axis=1)))
        return Effect(self.passes(rows), kills, 1 - cosine)

    def _blocks_of(self, rows: Rows) -> Flags:
        covered = rows["hits"][:, self._marks] > 0
        return np.asarray(np.logical_or.reduceat(covered, self._starts, axis=1))


class Bench:
    """A program with its probes and its tests."""

    def __init__(self, subject: Subject, tests: Sequence[BatchTest]) -> None:
        self._subject, self._tests = subject, tests
        self._steps = 0
        outputs = [test.expected_output for test in tests if test.expected_output is not None]
        self.comparison = Comparison(
            subject.base.run_batch(tests), subject.marks.block_marks, outputs
        )

    def rows(self, edit: Edit) -> Rows | None:
        """None if the probe does not compile. Only the tests that reach it are run."""
        rows = self.comparison.original.copy()
        reaching = np.flatnonzero(rows["hits"][:, self._subject.sites(edit)].any(axis=1)).tolist()
        try:
            with self._subject.mutant(edit) as probe:
                rows[reaching] = fresh = probe.run_batch([self._tests[each] for each in reaching])
        except (DoesNotCompile, BuildFailed):
            return None
        timeouts = int((fresh["outcome"] == CODES[Outcome.TIMED_OUT]).sum())
        self._steps += int(fresh["steps"].sum()) + timeouts * _STEPS_OF_A_TIMEOUT
        if self._steps > MAX_TOTAL_STEPS:
            raise TooCostly
        return rows

    def effect(self, edit: Edit) -> tuple[Effect, float] | None:
        """With the seconds that it took. None if the probe does not compile."""
        start = time.perf_counter()
        if (rows := self.rows(edit)) is None:
            return None
        return self.comparison.effect(rows), time.perf_counter() - start
