"""Sums up a program's guided probes by line."""

from collections.abc import Collection

import numpy as np

from vfit.spectra.analyses import GuidedProbes
from vfit.spectra.budget import GUIDED
from vfit.spectra.formulas import Flags, Floats, Integers, divide
from vfit.spectra.observations import Observations

SLIPS = (
    *("boundary", "relation", "other-relation", "arithmetic", "logic", "increment"),
    *("inline-constant", "other-literal", "add-constant", "other-variable", "invert-negation"),
)
"""The operators that change one token."""
INSERTIONS = ("early-exit", "copy-statement")
GUARDS = ("add-guard", "add-clause")


class GuidedLines:
    """Attributes are per probe, and results per line of `places`."""

    def __init__(self, observed: Observations, places: Integers) -> None:
        self.probes = probes = observed.analysis(GUIDED, GuidedProbes)
        self._line, self._size = np.searchsorted(places, probes.line), len(places)
        failing, passing = observed.failing.sum(), (~observed.failing).sum()
        self.repair = probes.mended * (1 - probes.broken)
        self.is_repair = (self.repair == 1).astype(float)
        self.metallaxis = self._ochiai(probes.changed * failing, probes.broken * passing, failing)
        self.mending = self._ochiai(probes.mended * failing, probes.broken * passing, failing)
        """Metallaxis, where a failing test kills a probe only by passing."""
        self.muse = probes.mended - divide(probes.mended.sum(), probes.broken.sum()) * probes.broken

    def made_by(self, operators: Collection[str]) -> Flags:
        return np.isin(self.probes.operator, list(operators))

    def best(self, values: Floats | Flags) -> Floats:
        """At least 0."""
        best = np.zeros(self._size)
        np.maximum.at(best, self._line, values)
        return best

    def total(self, values: Floats) -> Floats:
        return np.bincount(self._line, values, self._size).astype(float)

    def mean(self, values: Floats) -> Floats:
        return divide(self.total(values), self.total(np.ones(len(values))))

    @staticmethod
    def _ochiai(by_failing: Floats, by_passing: Floats, failing: int) -> Floats:
        return np.sqrt(divide(by_failing**2, failing * (by_failing + by_passing))).round(12)
