"""The jumps between basic blocks that the failing tests take, of which several signals are made."""

from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from vfit.localize.lines import Lines
from vfit.runners.engine import Engine, Shortfall
from vfit.runners.runs import Trace, Traces
from vfit.spectra.analyses import A_PROJECT, DOES_NOT_APPLY
from vfit.spectra.formulas import Floats, Integers, Spectrum, ochiai

_FOLLOWED_FAILURES = 10
_known = WeakKeyDictionary[Engine, "Jumps"]()


class Jumps:
    """Arrays have an entry for each jump that a failing test takes, unless they say otherwise."""

    def __init__(self, lines: Lines, traces: Traces) -> None:
        self.lines, self.traces, failing = lines, traces, lines.observed.failing
        keys = list(map(_keys_of, traces.of_tests))
        self._keys = np.unique(np.concatenate([keys[test] for test in np.flatnonzero(failing)]))
        self.taken = np.array([np.isin(self._keys, own, assume_unique=True) for own in keys])
        """Tests by jumps."""
        self.sizes = np.array(list(map(len, keys)))
        """For each test, the number of all its jumps."""
        self.left, self.entered = self._keys >> 33, self._keys % 2**32
        self.is_call = (self._keys >> 32 & 1).astype(bool)
        self.source, self.target = traces.last_places[self.left], traces.first_places[self.entered]
        self.spectrum = Spectrum.of(self.taken, failing)
        self.score = ochiai(self.spectrum)
        self.followed = [test for test in np.flatnonzero(failing).tolist() if self.sizes[test]][
            :_FOLLOWED_FAILURES
        ]
        """The failing tests whose runs are looked at one by one."""

    @staticmethod
    def of(engine: Engine) -> "Jumps":
        """Raises Shortfall for a single file."""
        if not (traces := engine.baseline.traces):
            raise Shortfall(DOES_NOT_APPLY[A_PROJECT])
        if engine not in _known:
            _known[engine] = Jumps(Lines(engine.observed), traces)
        return _known[engine]

    def columns_of(self, trace: Trace) -> Integers:
        """The index here of each jump of a failing test."""
        return np.searchsorted(self._keys, _keys_of(trace))

    def at_sources(self, values: Floats) -> Floats:
        """For each line, the highest value of the jumps by which a run goes on from it."""
        return self.lines.highest(self.source[~self.is_call], values[~self.is_call])

    def in_blocks(self, blocks: Integers, values: Floats) -> Floats:
        """For each line, the highest value of those of these blocks that hold it."""
        by_block = np.zeros(len(self.traces.first_places))
        np.maximum.at(by_block, blocks, values)
        return self.lines.highest(self.traces.places, by_block[self.traces.blocks])

    @cached_property
    def best_outcome(self) -> Floats:
        """For each line, the highest score of a jump from it, or else its own."""
        best = self.at_sources(self.score)
        return np.where(best > 0, best, self.lines.ochiai)

    @cached_property
    def suspicion(self) -> Floats:
        """For each line, the higher of its own score and of its best outcome's."""
        return np.maximum(self.best_outcome, self.lines.ochiai)


def _keys_of(trace: Trace) -> Integers:
    left, is_call = trace.left.astype(np.int64), trace.is_call.astype(np.int64)
    return left << 33 | is_call << 32 | trace.entered
