"""Why a line is suspicious, in words."""

from dataclasses import dataclass

import numpy as np

from vfit.spectra.analyses import CriticalConditions, Diagnoses, LineScores
from vfit.spectra.budget import FORMULA, SLICE, SWITCH
from vfit.spectra.observations import Observations
from vfit.wording import count

COVERAGE, PROBE = "coverage", "probe"


@dataclass(frozen=True)
class Reason:
    kind: str
    """COVERAGE, PROBE, or the name of an analysis."""
    text: str
    hunk: str = ""
    """A probe's change, as the hunk of a unified diff."""


def reasons_at(observed: Observations, place: int) -> list[Reason]:
    """The most telling first."""
    found = [*_probe(observed, place), *_analysed(observed, place)]
    at, spectrum = int(np.searchsorted(observed.lines, place)), observed.spectrum
    failing, passing = observed.failing.sum(), (~observed.failing).sum()
    runs = f"{spectrum.ef[at]:.0f} of {failing} failing and {spectrum.ep[at]:.0f} of {passing}"
    return [*found, Reason(COVERAGE, f"It runs in {runs} passing tests.")]


def _probe(observed: Observations, place: int) -> list[Reason]:
    """The probe that comes closest to a repair, if any mends a test."""
    mending = list[tuple[float, float, str]]()
    for table in observed.probes, observed.guided_probes:
        on_line = table.rows((table.line == place) & (table.diff != ""))
        shares = on_line.mended(observed.failing), on_line.broken(observed.failing)
        mending += zip(*shares, on_line.diff, strict=True)
    if not mending:
        return []
    mends, breaks, hunk = max(mending, key=lambda probe: (probe[0] * (1 - probe[1]), probe[0]))
    text = f"Of the tests that were tried, this change mends {_part(mends)} failing ones"
    end = "." if observed.failing.all() else f", and breaks {_part(breaks)} passing ones."
    return [Reason(PROBE, text + end, hunk)]


def _analysed(observed: Observations, place: int) -> list[Reason]:
    found = []
    if SWITCH in observed.analyses:
        flips = observed.analysis(SWITCH, CriticalConditions)
        for at in np.flatnonzero(flips.line == place):
            mends = f"mends {_part(flips.share[at])} failing tests that were tried"
            found.append(
                Reason(SWITCH, f"Flipping one evaluation of `{flips.condition[at]}` {mends}.")
            )
    if FORMULA in observed.analyses:
        diagnoses = observed.analysis(FORMULA, Diagnoses)
        for size in diagnoses.size[diagnoses.line == place].tolist():
            where = "here" if size == 1 else f"here and at {count(size - 1, 'more place')}"
            found.append(Reason(FORMULA, f"With other values {where}, the failing tests pass."))
    if SLICE in observed.analyses:
        slices = observed.analysis(SLICE, LineScores)
        for part in slices.score[slices.line == place]:
            found.append(
                Reason(SLICE, f"The failure depends on it in {_part(part)} failing tests.")
            )
    return found


def _part(share: float) -> str:
    """Words for a share that a plural follows, such as "40% of the"."""
    if share in (0, 1):
        return "all" if share else "none of the"
    return f"{min(max(share, 0.01), 0.99):.0%} of the"
