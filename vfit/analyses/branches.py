"""The spectra of the outcomes of conditions, and what the calls between functions add to them."""

import math

import numpy as np

from vfit.analyses.jumps import Jumps
from vfit.runners.engine import Engine
from vfit.spectra.analyses import Signals
from vfit.spectra.budget import Budget
from vfit.spectra.formulas import Floats, divide

_NEAREST_RUNS = 5


def branches(engine: Engine, budget: Budget) -> Signals:
    jumps = Jumps.of(engine)
    lines, spectrum = jumps.lines, jumps.spectrum
    passing = max(int((~lines.observed.failing).sum()), 1)
    is_common = spectrum.ef == spectrum.ef.max(initial=0)
    return Signals.of(
        lines.places,
        outcome=jumps.best_outcome,
        rarity=jumps.at_sources(is_common * (1 - np.log1p(spectrum.ep) / math.log1p(passing))),
        outcomes=jumps.at_sources(_outcomes(jumps)[jumps.left]),
        parting=_parting(jumps),
    )


def _outcomes(jumps: Jumps) -> Floats:
    """For each block, the number of blocks to which any test goes on from it."""
    traces = jumps.traces.of_tests
    pairs = (
        (trace.left.astype(np.int64) << 32 | trace.entered)[~trace.is_call] for trace in traces
    )
    left = np.unique(np.concatenate(list(pairs))) >> 32
    return np.bincount(left, minlength=len(jumps.traces.last_places)).astype(float)


def _parting(jumps: Jumps) -> Floats:
    """How far each line is one at which failing runs part from the passing ones most like them.

    Those passing runs reach the line, and none goes on from it as the failing run does.
    """
    observed, found = jumps.lines.observed, np.zeros(len(jumps.lines.at))
    passing = np.flatnonzero(~observed.failing)
    for test in jumps.followed if len(passing) else ():
        own = jumps.taken[test]
        shared = jumps.taken[:, own][passing].sum(axis=1)
        likeness = divide(shared, jumps.sizes[passing] + jumps.sizes[test] - shared)
        nearest = passing[np.argsort(-likeness, kind="stable")[:_NEAREST_RUNS]]
        reaching = np.asarray(observed.coverage[nearest])[:, jumps.lines.at].mean(axis=0)
        found += reaching * jumps.at_sources(own * (1 - jumps.taken[nearest].mean(axis=0)))
    return found / max(len(jumps.followed), 1)


def calls(engine: Engine, budget: Budget) -> Signals:
    """A fault often lies one call away from the code that only failing tests run."""
    jumps = Jumps.of(engine)
    lines, traces = jumps.lines, jumps.traces
    suspicion = divide(jumps.suspicion, jumps.suspicion.max(initial=0))
    beyond_entry = (suspicion - lines.at_entry(suspicion)).clip(0)

    def by_block(values: Floats) -> Floats:
        """The highest value in the function of each block."""
        best = np.append(lines.best_in_function(values), 0)[lines.rows_of(traces.places)]
        found = np.zeros(len(traces.first_places))
        np.maximum.at(found, traces.blocks, best)
        return found

    sites, entries = jumps.left[jumps.is_call], jumps.entered[jumps.is_call]
    counts = np.bincount(entries[sites > 0], minlength=len(traces.first_places))
    return Signals.of(
        lines.places,
        callee=jumps.in_blocks(sites, by_block(suspicion)[entries]),
        caller=lines.best_in_function(jumps.in_blocks(entries, by_block(beyond_entry)[sites])),
        call_sites=lines.best_in_function(jumps.in_blocks(entries, counts[entries])),
    )
