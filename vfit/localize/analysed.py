"""The localizers that each rest on one analysis. They leave out the lines that it did not find."""

from vfit.spectra.analyses import CriticalConditions, Diagnoses, Slices
from vfit.spectra.budget import FORMULA, SLICE, SWITCH
from vfit.spectra.observations import Observations, Ranking

_TIE_BREAK = 0.01


def dynamic_slice(observed: Observations) -> Ranking:
    found = observed.analysis(SLICE, Slices)
    return dict(zip(found.line.tolist(), found.share.tolist(), strict=True))


def predicate_switching(observed: Observations) -> Ranking:
    """Of conditions that are critical in as many tests, the later comes first."""
    found = observed.analysis(SWITCH, CriticalConditions)
    scores = found.share - _TIE_BREAK * (1 - found.lateness)
    return dict(zip(found.line.tolist(), scores.tolist(), strict=True))


def formula(observed: Observations) -> Ranking:
    found = observed.analysis(FORMULA, Diagnoses)
    return dict(zip(found.line.tolist(), (1 / found.size).tolist(), strict=True))
