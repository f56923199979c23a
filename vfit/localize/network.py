"""The learned ranker at work. It needs NumPy alone; `vfit.learn` fits it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from vfit.localize.features import feature_table
from vfit.spectra.formulas import Floats, Integers
from vfit.spectra.observations import Observations, Ranking

# Lines with the same features must tie, in whatever order a matrix product adds up.
_DIGITS = 9


@dataclass(frozen=True, eq=False)
class Network:
    """One hidden layer with ReLU. An output bias would change no ranking, so there is none."""

    features: tuple[str, ...]
    hidden_weights: Floats
    """Features by units."""
    hidden_bias: Floats
    output_weights: Floats

    @staticmethod
    def from_document(document: Mapping[str, Any]) -> "Network":
        parts = ("hidden_weights", "hidden_bias", "output_weights")
        return Network(tuple(document["features"]), *(np.array(document[p], float) for p in parts))

    def __call__(self, observed: Observations) -> Ranking:
        return self.rank(*feature_table(observed, self.features))

    def rank(self, lines: Integers, table: Floats) -> Ranking:
        hidden = np.maximum(table @ self.hidden_weights + self.hidden_bias, 0)
        scores = np.round(hidden @ self.output_weights, _DIGITS)
        return dict(zip(lines.tolist(), scores.tolist(), strict=True))
