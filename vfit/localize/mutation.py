"""Mutation-based localizers. They leave out the lines without a probe, which so rank last."""

from collections.abc import Callable

import numpy as np

from vfit.spectra.formulas import Floats, divide, share
from vfit.spectra.observations import Observations, Ranking

# Sums in another order differ in their last bits, which would break ties at random.
_DIGITS = 12


def muse(observed: Observations) -> Ranking:
    passes, failing = observed.probes.passes, observed.failing
    f2p, p2f = passes[:, failing].sum(axis=1), (~passes[:, ~failing]).sum(axis=1)
    # With alpha = (F2P / F) (P / P2F), P cancels out of f2p / F - alpha p2f / P.
    scores = divide(f2p - divide(f2p.sum() * p2f, p2f.sum()), failing.sum())
    return _per_line(observed, scores, np.mean)


def metallaxis(observed: Observations) -> Ranking:
    kills, failing = observed.probes.kills, observed.failing
    by_failing = kills[:, failing].sum(axis=1)
    scores = np.sqrt(divide(by_failing**2, failing.sum() * kills.sum(axis=1)))
    return _per_line(observed, scores, np.max)


def path(observed: Observations, beta: float = 1.0) -> Ranking:
    distance, failing = observed.probes.distance, observed.failing
    on_failing, on_passing = share(distance, failing), share(distance, ~failing)
    return _per_line(observed, on_failing - beta * on_passing, np.mean)


def _per_line(
    observed: Observations, scores: Floats, combine: Callable[[Floats], np.floating]
) -> Ranking:
    lines = observed.probes.line
    return {
        line: round(float(combine(scores[lines == line])), _DIGITS)
        for line in np.unique(lines).tolist()
    }
