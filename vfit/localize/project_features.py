"""What the ranker of projects knows of each line. A higher value never makes it less suspicious.

The features come in groups, each from one signal, so that a study can leave a signal out.
"""

import math

import numpy as np

from vfit.localize.lines import Feature, Lines
from vfit.spectra.analyses import CriticalConditions, GuidedProbes
from vfit.spectra.budget import BRANCH, CALLS, DATA_FLOW, FAILURE_TEXT, GUIDED, RECENCY, SWITCH
from vfit.spectra.formulas import Flags, Floats, divide

_LONGEST_RANKING = 3_000
_NEAR_LINES, _MOST_VALUES = 3, 2
_PLAIN_AFTERMATH = 0.15
"""The share of other failures that a line must run in to count wholly as their aftermath."""
_FAILURES_OWN = 0.5
"""The share of the best score from which a line counts as belonging to the failure."""
_CLOSENESS = 8
"""How fast a mend loses credit as it takes the failing test off its path."""


def _as_numbers(flags: Flags) -> Floats:
    return flags.astype(float)


def _of_best(values: Floats) -> Floats:
    return divide(values, values.max(initial=0))


def _by_log_rank(values: Floats) -> Floats:
    """1 for a line that leads alone, and the same step less for each doubling of its rank."""
    ranks = len(values) - np.searchsorted(np.sort(values), values)
    return np.asarray(1 - np.log(ranks) / math.log(_LONGEST_RANKING))


def _shared(values: Floats) -> Floats:
    """The values, which count for less the more lines have one."""
    return values / math.sqrt(max(values.sum(), 1))


def _near(lines: Lines, values: Floats) -> Floats:
    steps = (step for step in range(-_NEAR_LINES, _NEAR_LINES + 1) if step)
    return np.asarray(np.max([lines.neighbour(values, step) for step in steps], axis=0))


def _signal(analysis: str, name: str) -> Feature:
    return lambda s: s.signal(analysis, name)


def _suspicion(lines: Lines) -> Floats:
    """Ochiai's score of a line or of its best outcome, as a share of the highest."""
    return _of_best(lines.suspicion)


def _beyond_entry(lines: Lines) -> Floats:
    return np.maximum(_suspicion(lines) - lines.at_entry(_suspicion(lines)), 0)


def _in_all_failing(lines: Lines) -> Floats:
    return _as_numbers(lines.observed.spectrum.nf[lines.at] == 0)


def _frames(lines: Lines) -> Floats:
    frames = lines.observed.frames
    return lines.highest(frames.line, (1.0 + frames.depth) ** -0.5)


def _flow(lines: Lines) -> Floats:
    return np.maximum(lines.ochiai, lines.signal(DATA_FLOW, "read"))


def _aftermath(lines: Lines) -> Floats:
    """How far a line only reports a failure that arose elsewhere, or lies next to one that does.

    So does a line that still runs after most of those, such as one that sets the exit status.
    """
    guided, recent = lines.observed.analysis(GUIDED, GuidedProbes), lines.signal(RECENCY, "steps")
    own = lines.highest(guided.line, guided.aftermath / _PLAIN_AFTERMATH).clip(max=1)
    is_plain = (own == 1) & (lines.ochiai >= _FAILURES_OWN * lines.ochiai.max(initial=0))
    is_later = recent > (np.median(recent[is_plain]) if is_plain.any() else 1)
    return np.asarray(np.max([own, _near(lines, own), is_later], axis=0))


def _mending(lines: Lines) -> Floats:
    probes = lines.guided
    return probes.best(probes.mended * (1 - probes.broken_where_tried)) * (1 - _aftermath(lines))


def _repairing(lines: Lines) -> Floats:
    """A probe mends, breaks nothing, and keeps the failing tests near their paths."""
    probes = lines.guided
    is_close = np.exp(-_CLOSENESS * probes.distance)
    return probes.best(probes.mended * (probes.broken == 0) * is_close) * (1 - _aftermath(lines))


def _killing(lines: Lines) -> Floats:
    """A probe changes the failing tests, and no passing one."""
    probes = lines.guided
    return probes.best(probes.changed * (probes.broken == 0)) * (1 - _aftermath(lines))


def _may_matter(lines: Lines) -> Floats:
    """0 where probes do nothing to the failing tests, 1 where they do, and 1/2 without probes."""
    probes = lines.guided
    return np.where(probes.count > 0, probes.best(probes.killed) > 0, 0.5)


def _flips(lines: Lines) -> CriticalConditions:
    return lines.observed.analysis(SWITCH, CriticalConditions)


def _critical(lines: Lines) -> Floats:
    flips = _flips(lines)
    is_close = np.exp(-_CLOSENESS * (1 - flips.kept))
    return lines.highest(flips.line, flips.share * (1 + is_close) / 2) * (1 - _aftermath(lines))


def _advancing(lines: Lines) -> Floats:
    """A flip or a probe gets a failing test past its failure, if only to another."""
    probes, flips = lines.guided, _flips(lines)
    by_flip = np.isin(lines.places, [*flips.advancing, *flips.line])
    by_probe = probes.best(np.maximum(probes.advanced, probes.mended) * (probes.broken == 0))
    return np.asarray(np.maximum(by_flip, by_probe) * (1 - _aftermath(lines)))


def _leads_by(lines: Lines, scores: Floats) -> Floats:
    """The lines that have the program's best score by a finer spectrum, and not by their own."""
    best = max(scores.max(initial=0), lines.suspicion.max(initial=0))
    return _as_numbers((scores >= best) & (scores > lines.ochiai))


def _leading_label(lines: Lines) -> Floats:
    """A `switch` of which one label has a better spectrum than any line has."""
    outcomes = lines.signal(BRANCH, "outcome")
    is_ahead = (outcomes > lines.ochiai.max(initial=0)) & (lines.signal(BRANCH, "outcomes") > 2)
    return _as_numbers((_leads_by(lines, outcomes) > 0) & is_ahead)


def _shown(lines: Lines) -> Floats:
    """A failing test shows a line's text, and that is no message of an error.

    Passing tests must run the line too. If none does, its coverage already tells as much.
    """
    is_shown = (lines.signal(FAILURE_TEXT, "literal") == 1) & (
        lines.observed.spectrum.ep[lines.at] > 0
    )
    return _as_numbers(is_shown & (lines.signal(FAILURE_TEXT, "complains") == 0))


def _leading_value(lines: Lines) -> Floats:
    found = _leads_by(lines, lines.signal(DATA_FLOW, "value"))
    return found if found.sum() <= _MOST_VALUES else 0 * found


def _around(name: str, feature: Feature) -> dict[str, Feature]:
    """Missing code shows at the lines near it, and anywhere in its function."""
    return {
        name: lambda s: _shared(feature(s)),
        f"{name}_at_all": feature,
        f"{name}_near": lambda s: _near(s, feature(s)),
        f"{name}_in_function": lambda s: s.best_in_function(feature(s)),
    }


BEFORE_PROBES: dict[str, dict[str, Feature]] = {
    "coverage": {
        "line_score": lambda s: _of_best(s.ochiai),
        "line_rank": lambda s: _by_log_rank(s.ochiai),
        "in_all_failing": _in_all_failing,
        "near_suspicion": lambda s: _near(s, _suspicion(s)),
        "beyond_entry": _beyond_entry,
        "function_rank": lambda s: s.best_in_function(_by_log_rank(_suspicion(s))),
        "function_beyond_entry": lambda s: s.best_in_function(_beyond_entry(s)),
        "function_mass": lambda s: np.log1p(s.total_in_function(_suspicion(s) ** 3)) / 4,
        "before_gap": lambda s: _as_numbers(np.diff(s.at, append=s.at[-1:]) > 1),
    },
    BRANCH: {
        "branch_score": _suspicion,
        "branch_rank": lambda s: _by_log_rank(s.signal(BRANCH, "outcome")),
        "clue_label": _leading_label,
        "branch_rarity": _signal(BRANCH, "rarity"),
        "outcomes": lambda s: np.log2(s.signal(BRANCH, "outcomes").clip(1, 8)) / 2,
        "parting": _signal(BRANCH, "parting"),
    },
    CALLS: {
        "callee": _signal(CALLS, "callee"),
        "caller": _signal(CALLS, "caller"),
        "call_sites": lambda s: np.log1p(s.signal(CALLS, "call_sites")) / 4,
    },
    RECENCY: {
        "recent": _signal(RECENCY, "steps"),
        "recent_rank": lambda s: _by_log_rank(s.signal(RECENCY, "steps")),
        "recent_call": _signal(RECENCY, "calls"),
        "clue_last_call": lambda s: _as_numbers(s.signal(RECENCY, "last_answer") == 1),
    },
    FAILURE_TEXT: {
        "text_of_line": _signal(FAILURE_TEXT, "line"),
        "text_of_name": _signal(FAILURE_TEXT, "name"),
        "text_of_body": _signal(FAILURE_TEXT, "body"),
        "clue_name": _signal(FAILURE_TEXT, "named"),
        "clue_literal": _shown,
    },
    "stack": {
        "frame": _frames,
        "frame_in_function": lambda s: s.best_in_function(_frames(s)),
        "memory_in_function": lambda s: s.best_in_function(s.signal(FAILURE_TEXT, "memory")),
    },
    DATA_FLOW: {
        "clue_flow": _leading_value,
        "flow_rank": lambda s: _by_log_rank(_flow(s)),
    },
}
BY_PROBES: dict[str, dict[str, Feature]] = {
    GUIDED: {
        **_around("mends", _mending),
        **_around("repairs_closely", _repairing),
        **_around("kills_only_failing", _killing),
        "may_matter": _may_matter,
        "no_aftermath": lambda s: 1 - _aftermath(s),
    },
    SWITCH: {**_around("flip_mends", _critical), **_around("gets_further", _advancing)},
}
GROUPS = BEFORE_PROBES | BY_PROBES
CLUES = frozenset(name for group in GROUPS.values() for name in group if name.startswith("clue_"))
"""The features that point at a few lines, and are 0 for all others. See `rankers.Linear`."""
