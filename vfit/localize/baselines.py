"""The localizers that are neither a spectrum formula nor a model.

A line without a probe, or that an analysis did not find, is left out and so ranks last.
"""

from collections.abc import Callable

import numpy as np

from vfit.localize.lines import Lines
from vfit.spectra.analyses import CriticalConditions, Diagnoses, LineScores
from vfit.spectra.budget import BRANCH, FAILURE_TEXT, FORMULA, RECENCY, SWITCH
from vfit.spectra.formulas import Floats, divide, share
from vfit.spectra.observations import Observations, Ranking

# Sums in another order differ in their last bits, which would break ties at random.
_DIGITS = 12
_SMALLEST = 1e-300
_TIE_BREAK = 0.01


def muse(observed: Observations) -> Ranking:
    return _per_line(observed, muse_of_probes(observed), np.mean)


def muse_of_probes(observed: Observations) -> Floats:
    passes, failing = observed.probes.passes, observed.failing
    f2p, p2f = passes[:, failing].sum(axis=1), (~passes[:, ~failing]).sum(axis=1)
    # With alpha = (F2P / F) (P / P2F), P cancels out of f2p / F - alpha p2f / P.
    return divide(f2p - divide(f2p.sum() * p2f, p2f.sum()), failing.sum())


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


def stack_trace(observed: Observations) -> Ranking:
    frames = observed.frames
    exponents = (observed.lines[:, None] - frames.line) ** 2.0 + np.log(frames.depth + 1)
    # From 27 lines away the exponential underflows. Such scores keep their order, above 0.
    too_small = _SMALLEST / np.maximum(exponents, 1)
    nearness = np.where(exponents < 690, np.exp(-np.minimum(exponents, 690)), too_small)
    in_function = observed.functions[:, None] == frames.function
    return observed.ranking((nearness * in_function).max(axis=1, initial=0))


def nearness(observed: Observations) -> Ranking:
    """A floor: the fewer lines from a failed assertion, the more suspicious."""
    failures = observed.frames.line[observed.frames.depth == 0]
    if not len(failures):
        return {}
    return observed.ranking(-np.abs(observed.lines[:, None] - failures).min(axis=1))


def by_scores(analysis: str) -> Callable[[Observations], Ranking]:
    """The localizer of an analysis that gives `LineScores`."""

    def rank(observed: Observations) -> Ranking:
        found = observed.analysis(analysis, LineScores)
        return dict(zip(found.line.tolist(), found.score.tolist(), strict=True))

    return rank


def branch_spectra(observed: Observations) -> Ranking:
    return _by_signals(observed, BRANCH, "outcome")


def failure_text(observed: Observations) -> Ranking:
    return _by_signals(observed, FAILURE_TEXT, "line", "name", "body", "literal")


def recency(observed: Observations) -> Ranking:
    return _by_signals(observed, RECENCY, "last_call", "steps")


def _by_signals(observed: Observations, analysis: str, *columns: str) -> Ranking:
    """The sum of some columns, for the lines where it is above 0."""
    lines = Lines(observed)
    scores = np.sum([lines.signal(analysis, name) for name in columns], 0)
    pairs = zip(lines.places.tolist(), scores.round(_DIGITS).tolist(), strict=True)
    return {place: score for place, score in pairs if score}


def predicate_switching(observed: Observations) -> Ranking:
    """The later of two conditions that are critical in as many tests comes first."""
    found = observed.analysis(SWITCH, CriticalConditions)
    scores = found.share - _TIE_BREAK * (1 - found.lateness)
    return dict(zip(found.line.tolist(), scores.tolist(), strict=True))


def formula(observed: Observations) -> Ranking:
    found = observed.analysis(FORMULA, Diagnoses)
    return dict(zip(found.line.tolist(), (1 / found.size).tolist(), strict=True))
