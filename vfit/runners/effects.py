"""Says what a probe does to each test."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vfit.runners.batch import CODES, NO_STATUS, ExpectedOutput, Rows, passed
from vfit.runners.run import Ending
from vfit.spectra.formulas import Flags, Floats, Integers
from vfit.tasks.result import Result

_ENDED, _EXHAUSTED, _FAILED = (CODES[e] for e in (Ending.ENDED, Ending.EXHAUSTED, Ending.FAILED))


@dataclass(frozen=True)
class Effect:
    """Of one probe, per test. See `ProbeMatrix`."""

    passes: Flags
    kills: Flags
    aborts: Flags
    """Whether the test now crashes, hangs or breaks an assumption."""
    distance: Floats

    def on(self, tests: Sequence[int]) -> "Effect":
        return Effect(
            self.passes[tests], self.kills[tests], self.aborts[tests], self.distance[tests]
        )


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
        self._masks = np.array(
            [each.mask for each in outputs] or [2**64 - 1] * len(original), np.uint64
        )
        parts = [
            (NO_STATUS if e.exit_status is None else e.exit_status, e.globals, e.output or 0)
            for e in results
        ]
        self._results = np.array(parts, np.uint64)
        self._any_output = np.array([each.output is None for each in results], bool)
        self._marks = np.concatenate(block_marks)
        self._starts = np.cumsum([0, *map(len, block_marks[:-1])])
        self._blocks = self._blocks_of(original)
        self._fails, self._sizes = ~passed(original), self._blocks.sum(axis=1)
        self._passes = self.passes(original)

    def reaching(self, marks: Sequence[int], tests: Sequence[int] | None) -> list[int]:
        """Those of the tests, or of all, that run one of these marks."""
        found = np.flatnonzero(self.original["hits"][:, marks].any(axis=1)).tolist()
        return found if tests is None else sorted(set(found).intersection(tests))

    def passes(self, rows: Rows, own: Integers | slice = slice(None)) -> Flags:
        """`own` has the test of each row.

        A failing test that runs out of inputs passes only if it got past its failure.
        """
        if len(self._outputs):
            has_output = rows["output"] & self._masks[own] == self._outputs[own]
            return np.asarray((rows["outcome"] == _ENDED) & has_output)
        if len(self._results):
            status, globals_, output = self._results[own].T
            has_result = (rows["status"] == status) & (rows["globals"] == globals_)
            has_output = self._any_output[own] | (rows["output"] == output)
            return np.asarray(passed(rows) & has_result & has_output)
        got_past = ~self._fails[own] | (rows["watched_hits"] >= self.original["watched_hits"][own])
        return np.asarray(
            (rows["outcome"] == _ENDED) | ((rows["outcome"] == _EXHAUSTED) & got_past)
        )

    def effect(self, rows: Rows, tests: Sequence[int]) -> Effect:
        """On all tests. `rows` are of those that were run, and the others end as they did."""
        at = np.array(tests, np.intp)
        original, outcome = self.original[at], rows["outcome"]
        kills = ends_otherwise = outcome != original["outcome"]
        kills = kills | ((rows["output"] ^ original["output"]) & self._masks[at] != 0)
        kills |= self._fails[at] & (rows["place"] != original["place"])
        for part in ("status", "globals") if len(self._results) else ():
            kills |= rows[part] != original[part]
        blocks, before = self._blocks_of(rows), self._blocks[at]
        sizes = blocks.sum(axis=1) * self._sizes[at]
        cosine = np.sqrt((blocks & before).sum(axis=1) ** 2 / np.maximum(sizes, 1))
        none = np.zeros((2, len(self.original)), bool)
        effect = Effect(self._passes.copy(), none[0], none[1], (self._sizes == 0).astype(float))
        effect.passes[at], effect.kills[at] = self.passes(rows, at), kills
        effect.aborts[at], effect.distance[at] = ends_otherwise & (outcome > _FAILED), 1 - cosine
        return effect

    def _blocks_of(self, rows: Rows) -> Flags:
        covered = rows["hits"][:, self._marks] > 0
        return np.asarray(np.logical_or.reduceat(covered, self._starts, axis=1))
