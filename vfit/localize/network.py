"""The learned ranker at work. It needs NumPy alone; `vfit.learn` fits it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from vfit.localize.ranker import Ranker
from vfit.spectra.formulas import Floats

_PARTS = ("hidden_weights", "hidden_bias", "output_weights")


@dataclass(frozen=True, eq=False)
class Network(Ranker):
    """One hidden layer with ReLU. An output bias would change no ranking, so there is none."""

    hidden_weights: Floats
    """Features by units."""
    hidden_bias: Floats
    output_weights: Floats

    @staticmethod
    def from_document(document: Mapping[str, Any]) -> "Network":
        return Network(tuple(document["features"]), *(np.array(document[p], float) for p in _PARTS))

    def document(self) -> dict[str, object]:
        return {name: getattr(self, name).round(7).tolist() for name in _PARTS}

    def scores(self, table: Floats) -> Floats:
        return np.maximum(table @ self.hidden_weights + self.hidden_bias, 0) @ self.output_weights
