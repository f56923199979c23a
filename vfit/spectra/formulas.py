"""The spectrum formulas. A term whose denominator is 0 is 0, except in DStar."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_TESTS_AT_ONCE = 256

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Integers = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class PackedFlags:
    """A table of flags at one bit each. Indexing it unpacks only the rows that are asked for."""

    bits: NDArray[np.uint8]
    columns: int

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.bits), self.columns

    def __getitem__(self, key: Any) -> NDArray[np.bool_]:
        rows, *columns = key if isinstance(key, tuple) else (key,)
        unpacked = np.unpackbits(self.bits[rows], axis=-1, count=self.columns).view(bool)
        return np.asarray(unpacked[(..., *columns)])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self[:], dtype)


@dataclass(frozen=True)
class Spectrum:
    """Per line, how many failing and passing tests cover it (ef, ep), and how many do not."""

    ef: Floats
    ep: Floats
    nf: Floats
    np: Floats

    @staticmethod
    def of(coverage: Flags | PackedFlags, failing: Flags) -> "Spectrum":
        """`coverage` is tests by lines."""
        ef, ep = np.zeros((2, coverage.shape[1]))
        for start in range(0, len(failing), _TESTS_AT_ONCE):
            rows, fails = (table[start : start + _TESTS_AT_ONCE] for table in (coverage, failing))
            ef += rows[fails].sum(axis=0, dtype=np.uint16)
            ep += rows[~fails].sum(axis=0, dtype=np.uint16)
        return Spectrum(ef, ep, failing.sum() - ef, (~failing).sum() - ep)


def divide(numerator: ArrayLike, denominator: ArrayLike) -> Floats:
    """0 where the denominator is 0."""
    above, below = np.broadcast_arrays(np.asarray(numerator, float), np.asarray(denominator, float))
    return np.asarray(np.divide(above, below, out=np.zeros(above.shape), where=below != 0))


def share(by_test: Flags | Floats, tests: Flags) -> Floats:
    """Per row, the mean over the chosen tests, and 0 if there are none."""
    return divide(by_test[:, tests].sum(axis=1), tests.sum())


# Each formula divides whole numbers once, so that scores which are equal on paper tie exactly.


def tarantula(s: Spectrum) -> Floats:
    failing, passing = s.ef + s.nf, np.maximum(s.ep + s.np, 1)
    return divide(s.ef * passing, s.ef * passing + s.ep * failing)


def ochiai(s: Spectrum) -> Floats:
    return np.sqrt(divide(s.ef**2, (s.ef + s.nf) * (s.ef + s.ep)))


def dstar(s: Spectrum) -> Floats:
    return np.where((s.ef > 0) & (s.ep + s.nf == 0), np.inf, divide(s.ef**2, s.ep + s.nf))


def naish1(s: Spectrum) -> Floats:
    return np.where(s.nf > 0, -1.0, s.np)


def naish2(s: Spectrum) -> Floats:
    return s.ef - s.ep / (s.ep + s.np + 1)


def gp13(s: Spectrum) -> Floats:
    return divide(s.ef * (2 * s.ep + s.ef + 1), 2 * s.ep + s.ef)


FORMULAS: dict[str, Callable[[Spectrum], Floats]] = {
    formula.__name__: formula for formula in (tarantula, ochiai, dstar, naish1, naish2, gp13)
}
