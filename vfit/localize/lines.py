"""The lines that a failing test covers, and the sums over them of which features are made."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vfit.spectra.analyses import Analysis, Signals
from vfit.spectra.budget import BRANCH, GUIDED
from vfit.spectra.formulas import Flags, Floats, Integers, divide, ochiai
from vfit.spectra.observations import Observations, Ranking
from vfit.spectra.probes import ProbeTable


@dataclass(frozen=True)
class Lines:
    """Arrays have an entry for each line that a failing test covers."""

    observed: Observations

    @cached_property
    def at(self) -> Integers:
        """The indices of the lines in `observed.lines`."""
        return np.flatnonzero(self.observed.spectrum.ef > 0)

    @cached_property
    def places(self) -> Integers:
        return self.observed.lines[self.at]

    @cached_property
    def ochiai(self) -> Floats:
        return ochiai(self.observed.spectrum)[self.at]

    @cached_property
    def suspicion(self) -> Floats:
        """Ochiai's score of each line or of its best outcome, whichever is higher."""
        return np.maximum(self.ochiai, self.signal(BRANCH, "outcome"))

    @cached_property
    def paper(self) -> "ProbedLines":
        return ProbedLines(self, self.observed.probes)

    @cached_property
    def guided(self) -> "ProbedLines":
        self.observed.analysis(GUIDED, Analysis)  # it raises if that was not made
        return ProbedLines(self, self.observed.guided_probes)

    @property
    def term_counts(self) -> Floats:
        """The number of each line's terms, which grows with its length. A recording has none."""
        counts = self.observed.terms.counts
        return counts[self.at].astype(float) if len(counts) else np.zeros(len(self.at))

    def scores(self, ranking: Ranking) -> Floats:
        return np.array([ranking.get(line, -np.inf) for line in self.places.tolist()])

    def highest(self, places: Integers, values: Floats) -> Floats:
        """The highest value that is given for each line, and at least 0."""
        return _highest(values, self.rows_of(places), len(self.at) + 1)[:-1]

    def rows_of(self, places: Integers) -> Integers:
        """The index of each place among the lines, or their number if it is none of them."""
        rows = np.searchsorted(self.places, places)
        return np.where(np.append(self.places, -1)[rows] == places, rows, len(self.at))

    def at_entry(self, values: Floats) -> Floats:
        """The value of the first line of each line's function."""
        return np.asarray(values[np.unique(self.function, return_index=True)[1]][self.function])

    def signal(self, analysis: str, name: str) -> Floats:
        """A column of an analysis that gives `Signals`. It is 0 where that does not apply."""
        found = self.observed.analysis(analysis, Signals)
        is_wanted = found.names == name
        return found.values[:, is_wanted.argmax()] if is_wanted.any() else np.zeros(len(self.at))

    def total_in_function(self, values: Floats) -> Floats:
        return np.bincount(self.function, values).astype(float)[self.function]

    def best_in_function(self, values: Floats) -> Floats:
        return _highest(values, self.function, len(self.at))[self.function]

    def neighbour(self, values: Floats, step: int) -> Floats:
        """The value so many of these lines before (below 0) or after, or 0 in another function."""
        other = np.arange(len(self.at)) + (reach := abs(step)) + step
        is_beside = np.pad(self.function, reach, constant_values=-1)[other] == self.function
        return np.where(is_beside, np.pad(values, reach)[other], 0)

    @cached_property
    def function(self) -> Integers:
        """A number for the function of each line."""
        return np.unique(self.observed.functions[self.at], return_inverse=True)[1]


class ProbedLines:
    """Sums up a table of probes by line. Its attributes are per probe, and its results per line."""

    def __init__(self, lines: Lines, probes: ProbeTable) -> None:
        observed, self.probes, self._at = lines.observed, probes, lines.at
        self._line, self._size = np.searchsorted(observed.lines, probes.line), len(observed.lines)
        self._failing = observed.failing
        failing, passing = observed.failing.sum(), (~observed.failing).sum()
        self.mended, self.broken = probes.mended(observed.failing), probes.broken(observed.failing)
        self.changed = probes.changed(observed.failing)
        self.repair = self.mended * (1 - self.broken)
        """1 for a probe that passes all tests."""
        self.metallaxis = _ochiai(self.changed * failing, self.broken * passing, failing)
        self.mending = _ochiai(self.mended * failing, self.broken * passing, failing)
        """Metallaxis, where a failing test kills a probe only by passing."""
        self.muse = self.mended - divide(self.mended.sum(), self.broken.sum()) * self.broken

    @cached_property
    def killed(self) -> Floats:
        return self.probes.share(self.probes.kills, self._failing)

    @cached_property
    def advanced(self) -> Floats:
        return self.probes.share(self.probes.advances, self._failing)

    @cached_property
    def broken_where_tried(self) -> Floats:
        """The share that fails of the passing tests that were tried."""
        return self.probes.share(~self.probes.passes, ~self._failing)

    @cached_property
    def distance(self) -> Floats:
        """How far the failing tests that were tried leave their paths."""
        tried = self.probes.tried[:, self._failing]
        return divide((self.probes.distance[:, self._failing] * tried).sum(1), tried.sum(1))

    def made_by(self, operators: Collection[str]) -> Flags:
        return np.isin(self.probes.operator, list(operators))

    def best(self, values: Floats) -> Floats:
        """The highest value of each line's probes, and at least 0."""
        return _highest(values, self._line, self._size)[self._at]

    def total(self, values: Floats | Flags) -> Floats:
        return np.bincount(self._line, values, self._size).astype(float)[self._at]

    @property
    def count(self) -> Floats:
        return self.total(np.ones(len(self.probes)))

    def mean(self, values: Floats) -> Floats:
        return divide(self.total(values), self.count)


Feature = Callable[[Lines], Floats]


def by_rank(scores: Floats) -> Floats:
    """1 - rank / N, where all of a tie take its last rank."""
    return np.searchsorted(np.sort(scores), scores) / max(len(scores), 1)


def _highest(values: Floats, groups: Integers, size: int) -> Floats:
    """Per group, and at least 0."""
    best = np.zeros(size)
    np.maximum.at(best, groups, values)
    return best


def _ochiai(by_failing: Floats, by_passing: Floats, failing: int) -> Floats:
    return np.sqrt(divide(by_failing**2, failing * (by_failing + by_passing))).round(12)
