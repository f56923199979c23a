"""Says what a probe does to each test."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vfit.runners.batch import CODES, NO_STATUS, ExpectedOutput, Rows, passed
from vfit.runners.run import Ending
from vfit.spectra.formulas import Flags, Floats, divide
from vfit.tasks.result import Result

_ENDED, _EXHAUSTED = CODES[Ending.ENDED], CODES[Ending.EXHAUSTED]


@dataclass(frozen=True)
class Effect:
    """Of one probe, per test. See `ProbeMatrix`."""

    passes: Flags
    kills: Flags
    distance: Floats


class Comparison:
    """Holds the runs of a probe against those of the program itself."""

    def __init__(
        self,
        original: Rows,
        block_marks: list[list[int]],
        outputs: Sequence[ExpectedOutput] = (),
        results: Sequence[Result] = (),
    ) -> None:
        """`outputs` are what a stdio program should print.

        `results` are what the tests expect under the behaviour oracle.
        """
        self.original, self._outputs = original, np.array([e.hash for e in outputs], np.uint64)
        self._masks = np.array([each.mask for each in outputs] or [2**64 - 1], np.uint64)
        parts = [
            (NO_STATUS if e.exit_status is None else e.exit_status, e.globals, e.output or 0)
            for e in results
        ]
        self._results = np.array(parts, np.uint64)
        self._any_output = np.array([each.output is None for each in results], bool)
        self._marks = np.concatenate(block_marks)
        self._starts = np.cumsum([0, *map(len, block_marks[:-1])])
        self._blocks = self._blocks_of(original)
        self._fails = ~passed(original)

    def passes(self, rows: Rows) -> Flags:
        """A failing test that runs out of inputs passes only if it got past its failure."""
        if len(self._outputs):
            has_output = rows["output"] & self._masks == self._outputs
            return np.asarray((rows["outcome"] == _ENDED) & has_output)
        if len(self._results):
            status, globals_, output = self._results.T
            has_result = (rows["status"] == status) & (rows["globals"] == globals_)
            has_output = self._any_output | (rows["output"] == output)
            return np.asarray(passed(rows) & has_result & has_output)
        got_past = ~self._fails | (rows["watched_hits"] >= self.original["watched_hits"])
        return np.asarray(
            (rows["outcome"] == _ENDED) | ((rows["outcome"] == _EXHAUSTED) & got_past)
        )

    def effect(self, rows: Rows) -> Effect:
        original, blocks = self.original, self._blocks_of(rows)
        kills = rows["outcome"] != original["outcome"]
        kills |= (rows["output"] ^ original["output"]) & self._masks != 0
        kills |= self._fails & (rows["place"] != original["place"])
        for part in ("status", "globals") if len(self._results) else ():
            kills |= rows[part] != original[part]
        shared = (blocks & self._blocks).sum(axis=1)
        cosine = np.sqrt(divide(shared**2, blocks.sum(axis=1) * self._blocks.sum(axis=1)))
        return Effect(self.passes(rows), kills, 1 - cosine)

    def _blocks_of(self, rows: Rows) -> Flags:
        covered = rows["hits"][:, self._marks] > 0
        return np.asarray(np.logical_or.reduceat(covered, self._starts, axis=1))
