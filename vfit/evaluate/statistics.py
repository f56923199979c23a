"""Means, intervals and paired differences over tasks.

The tasks of one base are alike, so it is the bases that count as independent draws.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from vfit.spectra.formulas import Flags, Floats, Integers

RESAMPLES = 2000
CONFIDENCE = 0.95
ROUNDING_ERROR = 1e-12
"""Two figures that differ by less are equal."""


class Mean(StrEnum):
    PER_TASK = "per task"
    PER_BASE = "per base"
    """The mean of the bases' means, in which a base with many tasks weighs no more."""


@dataclass(frozen=True)
class Totals:
    """The sums of some values over each base's tasks, and the number of those tasks."""

    sums: Floats
    counts: Integers

    @property
    def tasks(self) -> int:
        return int(self.counts.sum())

    def weighted(self, mean: Mean) -> "Totals":
        if mean is Mean.PER_TASK:
            return self
        return Totals((self.sums.T / self.counts).T, np.ones_like(self.counts))

    @cached_property
    def mean(self) -> Floats:
        return np.asarray(self.sums.sum(axis=0) / self.tasks)

    def limits(self) -> Floats:
        """The two ends of the mean's interval, from resampling bases. NaN with only one base."""
        if len(self.counts) < 2:
            return np.full((2, *self.mean.shape), np.nan)
        drawn = _draws(len(self.counts))
        resampled = (np.tensordot(drawn, self.sums, 1).T / (drawn @ self.counts)).T
        return np.quantile(resampled, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2], axis=0)

    def corrected_margin(self, comparisons: int) -> Floats:
        """Half the width of the interval of a difference, such that all comparisons hold at once.

        It is Student's interval with Bonferroni's correction, as resamples would not reach that far
        into the tails. Bases differ in size, so it takes the jackknife's standard error and an
        effective number of bases. It is NaN where too few bases differ to trust it.
        """
        if not (is_enough := self.differs_enough(comparisons)).any():
            return np.full(self.mean.shape, np.nan)
        from scipy.special import stdtrit  # slow to load, and most commands never get here

        risk = (1 - CONFIDENCE) / comparisons
        return np.where(is_enough, stdtrit(self._freedom, 1 - risk / 2) * self._error, np.nan)

    def p_value(self) -> Floats:
        """The two-sided p of a difference by the test of `corrected_margin`, before correction.

        It is at least the chance that all bases which differ favour one side.
        """
        if len(self.counts) < 2:
            return np.full(self.mean.shape, np.nan)
        from scipy.special import stdtr

        by_student = 2 * stdtr(self._freedom, -abs(self.mean) / np.maximum(self._error, 1e-100))
        return np.asarray(np.maximum(by_student, 2.0 ** (1 - self._differing)).clip(1e-300, 1))

    @cached_property
    def _error(self) -> Floats:
        bases = len(self.counts)
        without_each = ((self.sums.sum(axis=0) - self.sums).T / (self.tasks - self.counts)).T
        return np.asarray(np.sqrt(((without_each - self.mean) ** 2).sum(axis=0) * (1 - 1 / bases)))

    @property
    def _freedom(self) -> float:
        # A base's variance grows as its size if its tasks are unrelated, and as the square if they
        # are all alike. In simulations, the power between the two keeps the risk in either case.
        shares = self.counts**1.5
        return float(max(shares.sum() ** 2 / (shares**2).sum() - 1, 1))

    @property
    def _differing(self) -> Integers:
        return np.asarray((abs(self.sums) > ROUNDING_ERROR).sum(axis=0))

    def differs_enough(self, comparisons: int) -> Flags:
        """Whether a difference is other than zero on enough bases to have an interval."""
        # By chance alone, k bases all favour the same side in 2 of 2^k cases.
        needed = math.log2(2 * comparisons / (1 - CONFIDENCE))
        return np.asarray(self._differing >= needed)


class Pair(NamedTuple):
    """Two localizers on the tasks that both apply to. The arrays have the shape of one value."""

    first: int
    second: int
    tasks: int
    difference: Totals
    """The first's values less the second's."""
    margin: Floats
    p_value: Floats
    """Both are corrected for all pairs of the sample."""
    superiority: Floats
    """Vargha and Delaney's A12: the chance that a value of the first is above one of the second.

    A tie counts half.
    """


class Sample:
    """The values of several localizers on the same tasks."""

    def __init__(
        self, values: Floats, rows: Integers, bases: Integers, against: int | None = None
    ) -> None:
        """`rows` has, for each task and localizer, an index into `values`, as many are the same.

        The index is 0 where the localizer is not applicable, and those values are zeros. `against`
        is the localizer that is in every pair, if any is.
        """
        order = np.argsort(bases, kind="stable")
        self._values, self._rows, self._bases = values, rows[order], bases[order]
        self._applies, self._against = self._rows > 0, against
        self._superiority = cache(self._superiority_on)

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def bases(self) -> int:
        return len(np.unique(self._bases))

    @property
    def has_same_tasks(self) -> bool:
        """Whether all localizers that apply to any task apply to the same ones."""
        applies = self._applies[:, self._applies.any(axis=0)]
        return bool((applies == applies[:, :1]).all())

    def totals(self) -> list[Totals | None]:
        """The totals of each localizer, or None if it applies to no task."""
        sums, counts = self._by_base(np.ones(len(self._rows), bool))
        return [
            Totals(sums[own > 0, at], own[own > 0]) if own.any() else None
            for at, own in enumerate(counts.T)
        ]

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        """The pairs of localizers that share a task."""
        shared = np.triu(self._applies.T @ self._applies, 1)
        pairs = [(first, second) for first, second in np.argwhere(shared).tolist()]
        if (one := self._against) is None:
            return pairs
        return [(one, first + second - one) for first, second in pairs if one in (first, second)]

    def compared(self, mean: Mean) -> Iterator[Pair]:
        count = len(self.pairs)
        for (first, second), totals in zip(self.pairs, self.differences(), strict=True):
            weighted, above = totals.weighted(mean), self._superiority(self._shared(first, second))
            margin, p_value = (
                weighted.corrected_margin(count),
                (weighted.p_value() * count).clip(0, 1),
            )
            yield Pair(first, second, totals.tasks, weighted, margin, p_value, above[first, second])

    def differences(self) -> Iterator[Totals]:
        """The first's values less the second's for each pair, on the tasks that both apply to."""
        by_base = cache(lambda tasks: self._by_base(np.frombuffer(tasks, bool)))
        for first, second in self.pairs:
            sums, counts = by_base(self._shared(first, second))
            yield Totals(sums[:, first] - sums[:, second], counts[:, first])

    def _shared(self, first: int, second: int) -> bytes:
        """The flags of the tasks that both localizers apply to, as a key."""
        return bytes((self._applies[:, first] & self._applies[:, second]).tobytes())

    def _superiority_on(self, tasks: bytes) -> Floats:
        """The A12 of each localizer over each other one on these tasks, for each kind of value."""
        rows = self._rows[np.frombuffer(tasks, bool)]
        used, which = np.unique(rows, return_inverse=True)
        counts = np.array(
            [np.bincount(own, minlength=len(used)) for own in which.reshape(rows.shape).T]
        )
        found = []
        for values in self._values[used].reshape(len(used), -1).T.round(12):
            order = np.argsort(values)
            starts = np.unique(values[order], return_index=True)[1]
            equal = np.add.reduceat(counts[:, order], starts, axis=1) / len(rows)
            found.append(equal @ (equal.cumsum(axis=1) - equal / 2).T)
        return np.stack(found, -1).reshape(len(counts), len(counts), *self._values.shape[1:])

    def _by_base(self, tasks: Flags) -> tuple[Floats, Integers]:
        """The sums over these tasks for each base and localizer, and how many they are."""
        rows, starts = self._rows[tasks], np.unique(self._bases[tasks], return_index=True)[1]
        sums = np.stack(
            [np.add.reduceat(self._values[column], starts) for column in rows.T], axis=1
        )
        return sums, np.add.reduceat(np.sign(rows), starts)


@lru_cache(maxsize=8)
def _draws(bases: int) -> Floats:
    """How often each resample has each base."""
    return np.random.default_rng(0).multinomial(bases, [1 / bases] * bases, RESAMPLES).astype(float)
