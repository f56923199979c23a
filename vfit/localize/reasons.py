"""Why a line is suspicious, in words."""

from dataclasses import dataclass

import numpy as np

from vfit.spectra.analyses import CriticalConditions, Diagnoses, GuidedProbes, Slices
from vfit.spectra.budget import FORMULA, GUIDED, SLICE, SWITCH
from vfit.spectra.formulas import share
from vfit.spectra.observations import Observations
from vfit.wording import count

COVERAGE, PROBE = "coverage", "probe"


@dataclass(frozen=True)
class Reason:
    kind: str
    """COVERAGE, PROBE, or the name of an analysis."""
    text: str
    hunk: str = ""
    """For a probe, its change as the hunk of a unified diff."""


def reasons_at(observed: Observations, place: int) -> list[Reason]:
    """The most telling first."""
    found = [*_probe(observed, place), *_analysed(observed, place)]
    at, spectrum = int(np.searchsorted(observed.lines, place)), observed.spectrum
    failing, passing = observed.failing.sum(), (~observed.failing).sum()
    runs = f"{spectrum.ef[at]:.0f} of {failing} failing and {spectrum.ep[at]:.0f} of {passing}"
    return [*found, Reason(COVERAGE, f"It runs in {runs} passing tests.")]


def _probe(observed: Observations, place: int) -> list[Reason]:
    """The one that comes closest to a repair, if any mends a test."""
    on_line = observed.probes.rows(observed.probes.line == place)
    mended, broken = (
        share(on_line.passes, observed.failing),
        share(~on_line.passes, ~observed.failing),
    )
    hunks = dict(zip(observed.diffs, observed.diffs.text.tolist(), strict=True))
    mending = [(mended[at], broken[at], hunks[e]) for at, e in enumerate(on_line) if e in hunks]
    if GUIDED in observed.analyses:
        guided = observed.analysis(GUIDED, GuidedProbes)
        best = zip(guided.best.tolist(), guided.diff.tolist(), strict=True)
        mending += [
            (guided.mended[at], guided.broken[at], e) for at, e in best if guided.line[at] == place
        ]
    return [
        Reason(
            PROBE,
            f"Of the tests that were tried, this change mends {_part(mends)} failing ones"
            + ("." if observed.failing.all() else f", and breaks {_part(breaks)} passing ones."),
            hunk,
        )
        for mends, breaks, hunk in sorted(mending, key=lambda e: -e[0] * (1 - e[1]))[:1]
    ]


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
        slices = observed.analysis(SLICE, Slices)
        for part in slices.share[slices.line == place]:
            found.append(
                Reason(SLICE, f"The failure depends on it in {_part(part)} failing tests.")
            )
    return found


def _part(value: float) -> str:
    """It reads on to a plural."""
    return (
        "none of the"
        if value == 0
        else "all"
        if value == 1
        else f"{min(max(value, 0.01), 0.99):.0%} of the"
    )
