"""What each way of observing a tested program offers to `observe.py`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

import numpy as np

from vfit.analyses.hunks import hunk_of
from vfit.runners.single_file.tested import TestedProgram
from vfit.runners.tested import DoesNotApply, PlacedEdit, TestedSubject
from vfit.spectra.analyses import DOES_NOT_APPLY, ONE_FILE, Analysis
from vfit.spectra.budget import Budget
from vfit.spectra.formulas import ochiai
from vfit.spectra.observations import Observations
from vfit.syntax.probes import Probe

Rounds = Iterator[Sequence[PlacedEdit]]


class Analyser(ABC):
    """It keeps what it finds as it goes, since the time budget can end it at any run."""

    runs_last: ClassVar[bool] = False
    """For one that would use up a time budget that the others make better use of."""

    def __init__(self, tested: TestedSubject, budget: Budget) -> None:
        self.tested, self.budget, self.observed = tested, budget, tested.observed
        self.seconds = 0.0
        self._shortfalls: dict[str, None] = {}

    def fall_short(self, text: str) -> None:
        """Notes why it does not apply, or a limit that it reached."""
        self._shortfalls[text] = None

    def hunk(self, place: int, probe: Probe) -> str:
        _, line = self.tested.probes_at(place, self.budget.seed)
        return hunk_of(probe, place, line)

    @abstractmethod
    def rounds(self) -> Rounds:
        """Yields the mutants that it needs next, and goes on when they are built.

        Raises DoesNotApply.
        """

    @abstractmethod
    def added_to(self, observed: Observations) -> Observations: ...


class NamedAnalyser(Analyser):
    """For one of the analyses that a budget can name."""

    name: ClassVar[str]

    @abstractmethod
    def found(self) -> Analysis: ...

    def added_to(self, observed: Observations) -> Observations:
        shortfall = "; ".join(self._shortfalls)
        found = replace(self.found(), cpu_seconds=self.seconds, shortfall=shortfall)
        return replace(observed, analyses={**observed.analyses, self.name: found})

    def one_file(self) -> TestedProgram:
        if not isinstance(self.tested, TestedProgram):
            raise DoesNotApply(DOES_NOT_APPLY[ONE_FILE])
        return self.tested

    def suspicious_lines(self) -> dict[int, float]:
        """Those that a failing test covers, with their Ochiai scores, highest first."""
        scores = ochiai(self.observed.spectrum)
        order = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]
        return dict(zip(self.observed.lines[order].tolist(), scores[order].tolist(), strict=True))
