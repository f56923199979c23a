"""What all learned rankers share: they score a line by its features."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from vfit.localize.features import feature_table
from vfit.spectra.formulas import Floats, Integers
from vfit.spectra.observations import Observations, Ranking

# Lines with the same features must tie, in whatever order a matrix product adds up.
_DIGITS = 9


@dataclass(frozen=True, eq=False)
class Ranker(ABC):
    features: tuple[str, ...]

    @abstractmethod
    def scores(self, table: Floats) -> Floats:
        """For an array of lines by features."""

    @abstractmethod
    def document(self) -> dict[str, object]:
        """Its own part of a model's file."""

    def __call__(self, observed: Observations) -> Ranking:
        return self.rank(*feature_table(observed, self.features))

    def rank(self, lines: Integers, table: Floats) -> Ranking:
        return dict(
            zip(lines.tolist(), np.round(self.scores(table), _DIGITS).tolist(), strict=True)
        )
