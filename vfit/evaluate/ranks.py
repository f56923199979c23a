"""The ranks of the faulty elements and functions. The one scorer for all localizers."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from vfit.tasks.truth import NO_FUNCTION, Element, Truth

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
    is_empty: bool = False
    """Whether the ranking names nothing, so that it has the worst rank and no hit at any N."""

    def rank(self, ties: Ties | str = Ties.WORST) -> float:
        """The rank of the first hit. `average` is midway between best and worst."""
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
        if self.is_empty:
            return 0.0
        if Ties(ties) is not Ties.EXPECTED:
            return float(self.rank(ties) <= n)
        seen = min(max(n - self.first + 1, 0), self.tied)
        return 1 - math.comb(self.tied - self.faulty, seen) / math.comb(self.tied, seen)

    def exam(self, ties: Ties | str = Ties.WORST) -> float:
        return self.rank(ties) / self.total


@dataclass(frozen=True)
class LastHit:
    """The tie in which the last of several faults is hit."""

    first: int
    tied: int
    faults: tuple[int, ...]
    """The number of tied elements of each fault that no higher rank hits."""

    def rank(self, ties: Ties | str = Ties.WORST) -> float:
        """The rank at which every fault has been hit."""
        best, worst = len(self.faults), self.tied - min(self.faults) + 1
        # By inclusion and exclusion over the sets of faults, counted by their elements.
        signs = Counter({0: -1})
        for size in self.faults:
            signs.subtract({count + size: sign for count, sign in signs.items()})
        mean = sum(Fraction(sign * (self.tied + 1), n + 1) for n, sign in signs.items() if n)
        within = {Ties.WORST: worst, Ties.AVERAGE: (best + worst) / 2, Ties.BEST: best}
        return self.first - 1 + within.get(Ties(ties), float(mean))


@dataclass(frozen=True)
class Score:
    line: Standing
    function: Standing | None
    """The standing of functions. None with fewer than two of them, or if none is faulty."""
    last_hit: LastHit | None = None
    """The last hit among the elements. None unless the task has several faults."""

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
    functions.pop(NO_FUNCTION, None)
    faulty = {element.function for element in truth.faulty} - {NO_FUNCTION}
    ranked = ((key, name in faulty) for name, key in functions.items())
    by_function = _standing(ranked) if faulty and len(functions) > 1 else None
    by_element = _standing((key, element in truth.faulty) for element, key in keys)
    last_hit = _last_hit(truth, dict(keys)) if truth.faults else None
    return Score(by_element, by_function, last_hit)


def key_of(lines: Iterable[int], ranking: Mapping[int, float]) -> Key:
    """An element scores as its best line."""
    return max([(True, ranking[line]) for line in lines if line in ranking] or [_LEFT_OUT])


def _standing(entries: Iterable[tuple[Key, bool]]) -> Standing:
    ranked = list(entries)
    best = max(key for key, is_faulty in ranked if is_faulty)
    if all(key == _LEFT_OUT for key, _ in ranked):  # under `best`, saying nothing must not win
        faulty = sum(is_faulty for _, is_faulty in ranked)
        return Standing(len(ranked) - faulty + 1, faulty, faulty, len(ranked), is_empty=True)
    tied = [is_faulty for key, is_faulty in ranked if key == best]
    return Standing(1 + sum(key > best for key, _ in ranked), len(tied), sum(tied), len(ranked))


def _last_hit(truth: Truth, keys: Mapping[Element, Key]) -> LastHit:
    faults = [[keys[element] for element in fault.faulty] for fault in truth.of_each_fault]
    last, ranked = min(map(max, faults)), [keys[element] for element in truth.elements]
    sizes = tuple(fault.count(last) for fault in faults if max(fault) == last)
    if all(key == _LEFT_OUT for key in ranked):  # as in `_standing`
        return LastHit(len(ranked) - min(sizes) + 1, 1, (1,))
    return LastHit(1 + sum(key > last for key in ranked), ranked.count(last), sizes)
