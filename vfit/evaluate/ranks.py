"""Where a ranking puts the first faulty element or function. The one scorer for all localizers."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from vfit.tasks.truth import Truth

TOP = (1, 3, 5, 10)

_LEFT_OUT = (False, 0.0)
Key = tuple[bool, float]
"""Whether the ranking names it, and its score."""


class Ties(StrEnum):
    WORST = "worst"
    AVERAGE = "average"
    BEST = "best"
    EXPECTED = "expected"


class Level(StrEnum):
    LINE = "line"
    FUNCTION = "function"


@dataclass(frozen=True)
class Standing:
    """The highest tie that holds something faulty."""

    first: int
    """The rank at which the tie starts, from 1."""
    tied: int
    faulty: int
    """How many of the tied are faulty."""
    total: int
    """How many are ranked in all."""

    def rank(self, ties: Ties | str = Ties.WORST) -> float:
        """Of the first hit. `average` is midway between best and worst."""
        others = self.tied - self.faulty
        parts = {
            Ties.WORST: 1,
            Ties.AVERAGE: 2,
            Ties.BEST: math.inf,
            Ties.EXPECTED: self.faulty + 1,
        }
        return self.first + others / parts[Ties(ties)]

    def top(self, n: int, ties: Ties | str = Ties.WORST) -> float:
        """1 for a hit within the first n, else 0. Under `expected`, the probability of a hit."""
        if Ties(ties) is not Ties.EXPECTED:
            return float(self.rank(ties) <= n)
        seen = min(max(n - self.first + 1, 0), self.tied)
        return 1 - math.comb(self.tied - self.faulty, seen) / math.comb(self.tied, seen)

    def exam(self, ties: Ties | str = Ties.WORST) -> float:
        return self.rank(ties) / self.total


@dataclass(frozen=True)
class Score:
    line: Standing
    function: Standing | None
    """None if the program has fewer than two functions outside the specification."""

    def at(self, level: Level) -> Standing | None:
        return self.line if level is Level.LINE else self.function


def score(truth: Truth, ranking: Mapping[int, float]) -> Score:
    """Lines of no element count for nothing. Raises ValueError for a NaN."""
    if undefined := [line for line, value in ranking.items() if math.isnan(value)]:
        raise ValueError(f"the score of line {undefined[0]} is NaN")
    keys = [(element, key_of(truth.lines_of(element), ranking)) for element in truth.elements]
    functions: dict[str, Key] = {}
    for element, key in keys:
        functions[element.function] = max(key, functions.get(element.function, _LEFT_OUT))
    faulty = {element.function for element in truth.faulty}
    by_function = _standing((key, name in faulty) for name, key in functions.items())
    by_element = _standing((key, element in truth.faulty) for element, key in keys)
    return Score(by_element, by_function if len(functions) > 1 else None)


def key_of(lines: Iterable[int], ranking: Mapping[int, float]) -> Key:
    """An element scores as its best line."""
    return max([(True, ranking[line]) for line in lines if line in ranking] or [_LEFT_OUT])


def _standing(entries: Iterable[tuple[Key, bool]]) -> Standing:
    ranked = list(entries)
    best = max(key for key, is_faulty in ranked if is_faulty)
    if all(key == _LEFT_OUT for key, _ in ranked):  # under `best`, saying nothing must not win
        faulty = sum(is_faulty for _, is_faulty in ranked)
        return Standing(len(ranked) - faulty + 1, faulty, faulty, len(ranked))
    tied = [is_faulty for key, is_faulty in ranked if key == best]
    return Standing(1 + sum(key > best for key, _ in ranked), len(tied), sum(tied), len(ranked))
