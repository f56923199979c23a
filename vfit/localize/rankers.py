"""The trained models at work. They need NumPy alone; `vfit.learn` fits them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vfit.localize.definitions import with_definitions
from vfit.localize.features import feature_table
from vfit.localize.project_features import CLUES
from vfit.spectra.formulas import Flags, Floats, Integers, divide
from vfit.spectra.observations import Observations, Ranking

# Lines with the same features must tie, in whatever order a matrix product adds up.
_DIGITS = 9
_PARTS = ("hidden_weights", "hidden_bias", "output_weights")
LEAF = -1
"""Stands in place of the feature of a node that has no children."""


@dataclass(frozen=True)
class TrainedOn:
    bases: frozenset[tuple[str, str]] = frozenset()
    """The name and the checksum of each."""

    @staticmethod
    def of(listed: Iterable[Mapping[str, str]]) -> "TrainedOn":
        return TrainedOn(frozenset((base["task"], base["sha256"]) for base in listed))

    def listed(self) -> list[dict[str, str]]:
        return [{"task": name, "sha256": checksum} for name, checksum in sorted(self.bases)]

    def includes(self, name: str, checksum: str) -> bool:
        """Either will do: a base that was renamed or touched up is still no new program."""
        return name in self._known or checksum in self._known

    def __or__(self, other: "TrainedOn") -> "TrainedOn":
        return TrainedOn(self.bases | other.bases)

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(part for base in self.bases for part in base)


@dataclass(frozen=True, eq=False)
class Ranker(ABC):
    features: tuple[str, ...]

    @abstractmethod
    def scores(self, table: Floats) -> Floats:
        """A score for each row of an array of lines by features."""

    @abstractmethod
    def document(self) -> dict[str, object]:
        """The ranker's own part of a model's file."""

    def __call__(self, observed: Observations) -> Ranking:
        return self.rank(*feature_table(observed, self.features))

    def rank(self, lines: Integers, table: Floats) -> Ranking:
        return dict(
            zip(lines.tolist(), np.round(self.scores(table), _DIGITS).tolist(), strict=True)
        )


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


@dataclass(frozen=True, eq=False)
class Linear(Ranker):
    """A line scores the logarithm of its chance to be faulty. A definition ranks through its uses.

    A softmax over the weighted sums of the features gives the chances. A *clue* is no part of that
    sum. Its weight is the odds that it is right, and the lines that it points at share that chance.
    So it counts for more the fewer those are.
    """

    weights: Floats

    @staticmethod
    def from_document(document: Mapping[str, Any]) -> "Linear":
        return Linear(tuple(document["features"]), np.array(document["weights"], float))

    def document(self) -> dict[str, object]:
        return {"weights": self.weights.tolist()}

    def scores(self, table: Floats) -> Floats:
        usual, by_clues = self.chances(table)
        odds = self.weights[self.is_clue]
        return np.log((usual + by_clues @ odds) / (1 + by_clues.any(axis=0) @ odds))

    @cached_property
    def is_clue(self) -> Flags:
        return np.array([name in CLUES for name in self.features])

    def chances(self, table: Floats) -> tuple[Floats, Floats]:
        """Each line's chance without any clue, and lines by clues, its chance if that is right."""
        sums = (table[:, ~self.is_clue] @ self.weights[~self.is_clue]).round(_DIGITS)
        odds = np.exp((sums - sums.max(initial=-np.inf)).clip(-600))
        pointed_at = odds[:, None] * table[:, self.is_clue]
        return divide(odds, odds.sum()), divide(pointed_at, pointed_at.sum(axis=0))

    def __call__(self, observed: Observations) -> Ranking:
        return with_definitions(super().__call__(observed), observed)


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
            np.array(parts[key], np.int64) for key in ("roots", "feature", "higher")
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


@dataclass(frozen=True, eq=False)
class TextRanker:
    terms: NDArray[np.uint32]
    """The hashes of the terms, in order."""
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
