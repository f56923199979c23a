"""The lines that a failing test covers, and the sums over them of which features are made."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vfit.localize.guided import GuidedLines
from vfit.spectra.formulas import Floats, Integers, divide, ochiai, share
from vfit.spectra.observations import Observations, Ranking


@dataclass(frozen=True)
class Lines:
    """Arrays have an entry for each such line, unless they are said to be per probe."""

    observed: Observations

    @cached_property
    def at(self) -> Integers:
        """Their indices in `observed.lines`."""
        return np.flatnonzero(self.observed.spectrum.ef > 0)

    @cached_property
    def places(self) -> Integers:
        return self.observed.lines[self.at]

    @cached_property
    def ochiai(self) -> Floats:
        return ochiai(self.observed.spectrum)[self.at]

    @cached_property
    def mended(self) -> Floats:
        """Per probe, f2p / F."""
        return share(self.observed.probes.passes, self.observed.failing)

    @cached_property
    def broken(self) -> Floats:
        """Per probe, p2f / P."""
        return share(~self.observed.probes.passes, ~self.observed.failing)

    @cached_property
    def repair(self) -> Floats:
        """1 where a probe passes all tests."""
        return self.best_probe(self.mended * (1 - self.broken))

    @cached_property
    def guided(self) -> GuidedLines:
        return GuidedLines(self.observed, self.places)

    @property
    def term_counts(self) -> Floats:
        """They grow with a line's length. A recording has none."""
        counts = self.observed.terms.counts
        return counts[self.at].astype(float) if len(counts) else np.zeros(len(self.at))

    def scores(self, ranking: Ranking) -> Floats:
        return np.array([ranking.get(line, -np.inf) for line in self.places.tolist()])

    def best_probe(self, values: Floats) -> Floats:
        return _highest(values, self._line_of_probe, len(self.observed.lines))[self.at]

    def mean_probe(self, values: Floats) -> Floats:
        on, size = self._line_of_probe, len(self.observed.lines)
        return divide(np.bincount(on, values, size), np.bincount(on, None, size))[self.at]

    def best_in_function(self, values: Floats) -> Floats:
        return _highest(values, self._function, len(self.at))[self._function]

    def neighbour(self, values: Floats, step: int) -> Floats:
        """Of the line before (-1) or after (1) among these, or 0 at the end of a function."""
        other = np.arange(len(self.at)) + 1 + step
        is_beside = np.pad(self._function, 1, constant_values=-1)[other] == self._function
        return np.where(is_beside, np.pad(values, 1)[other], 0)

    @cached_property
    def _line_of_probe(self) -> Integers:
        return np.searchsorted(self.observed.lines, self.observed.probes.line)

    @cached_property
    def _function(self) -> Integers:
        return np.unique(self.observed.functions[self.at], return_inverse=True)[1]


Feature = Callable[[Lines], Floats]


def by_rank(scores: Floats) -> Floats:
    """1 - rank / N, where all of a tie take its last rank."""
    return np.searchsorted(np.sort(scores), scores) / max(len(scores), 1)


def _highest(values: Floats, groups: Integers, size: int) -> Floats:
    """Per group, and at least 0."""
    best = np.zeros(size)
    np.maximum.at(best, groups, values)
    return best
