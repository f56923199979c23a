"""Why a line is suspicious, in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from vfit.localize.definitions import through_uses
from vfit.localize.lines import Lines
from vfit.spectra.analyses import CriticalConditions, Diagnoses, LineScores
from vfit.spectra.budget import (
    BRANCH,
    DATA_FLOW,
    DEFINITIONS,
    FAILURE_TEXT,
    FORMULA,
    RECENCY,
    SLICE,
    SWITCH,
)
from vfit.spectra.observations import Observations, Ranking
from vfit.spectra.places import file_and_line
from vfit.wording import count

COVERAGE, PROBE, STACK = "coverage", "probe", "stack"

_CLEAR_GAIN, _BREAKS_ALL = 0.1, "breaks all passing ones."
_SIGNALS = (
    (FAILURE_TEXT, "literal", 0.5, "A failing test prints its text, and no passing one does."),
    (
        FAILURE_TEXT,
        "memory",
        1,
        "The memory of a sanitizer's report is allocated or freed from here.",
    ),
    (BRANCH, "outcome", None, "The failing tests go on from it in a way that few passing ones do."),
    (DATA_FLOW, "read", None, "What it writes is read on lines that mostly the failing tests run."),
    (
        FAILURE_TEXT,
        "name",
        0.6,
        "Its function is named like what the failing tests are called or say.",
    ),
    (FAILURE_TEXT, "line", 0.6, "It has words that the failing tests are called or say."),
    (RECENCY, "steps", 0.7, "It runs shortly before a failing test ends."),
)
"""A column with the value from which it is a reason. None stands for a gain over the coverage."""


@dataclass(frozen=True)
class Reason:
    kind: str
    """COVERAGE, PROBE, STACK, or the name of an analysis."""
    text: str
    hunk: str = ""
    """A probe's change, as the hunk of a unified diff."""
    mends: float = 0.0
    breaks: float = 0.0
    """The shares of the failing tests that it mends, and of the passing ones that it breaks."""


class Reasons:
    def __init__(self, ranking: Ranking, observed: Observations, files: Sequence[str]) -> None:
        self._observed, self._lines, self._files = observed, Lines(observed), files
        self._ranking = ranking
        self.definitions = through_uses(ranking, observed)

    def at(self, place: int) -> list[Reason]:
        """The most telling first."""
        observed, used = self._observed, self.definitions.get(place)
        at = int(np.searchsorted(observed.lines, place))
        found = []
        if used and used.score == self._ranking.get(place):
            index, line = file_and_line(used.use)
            text = f"It is a definition, which {self._files[index]}:{line} uses."
            found.append(Reason(DEFINITIONS, text))
        if place not in observed.lines[at : at + 1]:
            return found
        found += [*_probe(observed, place), *_analysed(observed, place), *self._by_signals(place)]
        found.sort(key=lambda reason: reason.text.endswith(_BREAKS_ALL))  # that tells little
        spectrum, failing, passing = (
            observed.spectrum,
            observed.failing.sum(),
            (~observed.failing).sum(),
        )
        runs = f"{spectrum.ef[at]:.0f} of {failing} failing and {spectrum.ep[at]:.0f} of {passing}"
        return [*found, Reason(COVERAGE, f"It runs in {runs} passing tests.")]

    def _by_signals(self, place: int) -> Iterator[Reason]:
        lines = self._lines
        if (row := int(lines.rows_of(np.array([place]))[0])) == len(lines.at):
            return
        for analysis, column, least, text in _SIGNALS:
            if analysis in self._observed.analyses:
                bar = lines.ochiai[row] + _CLEAR_GAIN if least is None else least
                if lines.signal(analysis, column)[row] >= bar:
                    yield Reason(analysis, text)
        if self._observed.has_signals:
            for depth in sorted(
                set(self._observed.frames.depth[self._observed.frames.line == place])
            )[:1]:
                yield Reason(
                    STACK,
                    "A test crashes or stops " + ("in a call from here." if depth else "here."),
                )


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
    return [Reason(PROBE, text + end, hunk, float(mends), float(breaks))]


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
