"""Gradient-boosted trees at work. They need NumPy alone; `vfit.learn` fits them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from vfit.localize.ranker import Ranker
from vfit.spectra.formulas import Floats, Integers

LEAF = -1
"""In place of a node's feature."""


@dataclass(frozen=True, eq=False)
class Trees(Ranker):
    """A line scores the sum of the leaves that it reaches. Most arrays have an entry per node."""

    roots: Integers
    feature: Integers
    value: Floats
    """A leaf's score, or else the highest value of the feature that leads to the next node."""
    higher: Integers
    """The node to which a higher value leads. It comes later in the arrays."""

    @staticmethod
    def from_document(document: Mapping[str, Any]) -> "Trees":
        parts = document["trees"]
        roots, feature, higher = (
            np.array(parts[e], np.int64) for e in ("roots", "feature", "higher")
        )
        return Trees(
            tuple(document["features"]), roots, feature, np.array(parts["value"], float), higher
        )

    def document(self) -> dict[str, object]:
        names = "roots", "feature", "value", "higher"
        return {"trees": {name: getattr(self, name).tolist() for name in names}}

    def scores(self, table: Floats) -> Floats:
        nodes, rows = np.tile(self.roots, (len(table), 1)), np.arange(len(table))[:, None]
        while (is_inner := self.feature[nodes] != LEAF).any():
            is_low = table[rows, self.feature[nodes]] <= self.value[nodes]
            nodes = np.where(is_inner, np.where(is_low, nodes + 1, self.higher[nodes]), nodes)
        return np.asarray(self.value[nodes].sum(axis=1))
