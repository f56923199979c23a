"""The floor that runs nothing: a line scores the sum of the weights of its terms."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vfit.spectra.formulas import Floats
from vfit.spectra.observations import Observations, Ranking

_DIGITS = 9


@dataclass(frozen=True, eq=False)
class TextRanker:
    terms: NDArray[np.uint32]
    """Their hashes, in order."""
    weights: Floats

    @staticmethod
    def from_document(document: Mapping[str, Any]) -> "TextRanker":
        terms = np.array(document["terms"], np.uint32)
        order = np.argsort(terms)
        return TextRanker(terms[order], np.array(document["term_weights"], float)[order])

    def __call__(self, observed: Observations) -> Ranking:
        hashes, counts = observed.terms.hashes, observed.terms.counts
        at = np.searchsorted(self.terms, hashes).clip(max=len(self.terms) - 1)
        weights = np.where(self.terms[at] == hashes, self.weights[at], 0)
        line_of_term = np.repeat(np.arange(len(counts)), counts)
        return observed.ranking(
            np.bincount(line_of_term, weights, len(observed.lines)).round(_DIGITS)
        )
