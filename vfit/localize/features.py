"""What a learned ranker knows of each line that a failing test covers. All are from 0 to 1."""

from collections.abc import Callable, Sequence

import numpy as np

from vfit.localize import analysed, mutation, position
from vfit.localize.lines import Lines
from vfit.spectra.budget import ANALYSES, FORMULA, GUIDED, SLICE, SWITCH
from vfit.spectra.formulas import FORMULAS, Floats, Integers, share
from vfit.spectra.observations import Observations, Ranking

Feature = Callable[[Lines], Floats]


def by_rank(scores: Floats) -> Floats:
    """1 - rank / N, where all of a tie take its last rank."""
    return np.searchsorted(np.sort(scores), scores) / max(len(scores), 1)


def _formula(name: str) -> Feature:
    return lambda s: by_rank(FORMULAS[name](s.observed.spectrum)[s.at])


def _ranked(localizer: Callable[[Observations], Ranking]) -> Feature:
    return lambda s: by_rank(s.scores(localizer(s.observed)))


def _alone(lines: Lines) -> Floats:
    _, tie, sizes = np.unique(lines.ochiai, return_inverse=True, return_counts=True)
    return 1 / sizes[tie]


FROM_COVERAGE: dict[str, Feature] = {
    **{name: _formula(name) for name in FORMULAS},
    "ochiai_score": lambda s: s.ochiai,
    "ochiai_before": lambda s: s.neighbour(s.ochiai, -1),
    "ochiai_after": lambda s: s.neighbour(s.ochiai, 1),
    "ochiai_in_function": lambda s: s.best_in_function(s.ochiai),
    "ochiai_alone": _alone,
    "failing_share": lambda s: share(s.observed.coverage.T, s.observed.failing)[s.at],
    "passing_share": lambda s: share(s.observed.coverage.T, ~s.observed.failing)[s.at],
}
FROM_PROBES: dict[str, Feature] = {
    "muse": _ranked(mutation.muse),
    "metallaxis": _ranked(mutation.metallaxis),
    "path": _ranked(mutation.path),
    "probed": lambda s: s.best_probe(np.ones(len(s.observed.probes))),
    "mended": lambda s: s.best_probe(s.mended),
    "broken": lambda s: s.mean_probe(s.broken),
    "killed": lambda s: s.mean_probe(share(s.observed.probes.kills, s.observed.failing)),
    "repair": lambda s: s.repair,
    "repair_before": lambda s: s.neighbour(s.repair, -1),
    "repair_after": lambda s: s.neighbour(s.repair, 1),
    "repair_in_function": lambda s: s.best_in_function(s.repair),
}
FROM_STACKS: dict[str, Feature] = {
    "stacktrace": lambda s: s.scores(position.stack_trace(s.observed)),
    "nearness": _ranked(position.nearness),
}
_EXTENDED = FROM_COVERAGE | FROM_PROBES | FROM_STACKS
FROM_ANALYSES: dict[str, dict[str, Feature]] = {
    SLICE: {"slice": lambda s: s.scores(analysed.dynamic_slice(s.observed)).clip(0)},
    GUIDED: {"guided_repair": lambda s: s.guided.best(s.guided.repair)},
    SWITCH: {"switch": lambda s: s.scores(analysed.predicate_switching(s.observed)).clip(0)},
    FORMULA: {"formula": lambda s: s.scores(analysed.formula(s.observed)).clip(0)},
}
FEATURES = _EXTENDED | {k: v for each in FROM_ANALYSES.values() for k, v in each.items()}

PAPER = (*FORMULAS, "muse", "metallaxis", "stacktrace")
"""The nine of Yang et al."""
FEATURE_SETS = {
    "paper": PAPER,
    "extended": tuple(dict.fromkeys((*PAPER, *_EXTENDED))),
    "combined": (*FROM_COVERAGE, *FROM_STACKS, "slice", "guided_repair", "switch"),
}


def analyses_for(features: Sequence[str]) -> tuple[str, ...]:
    return tuple(each for each in ANALYSES if not FROM_ANALYSES[each].keys().isdisjoint(features))


def needs_probes(features: Sequence[str]) -> bool:
    """Those of the papers."""
    return not FROM_PROBES.keys().isdisjoint(features)


def feature_table(observed: Observations, names: Sequence[str]) -> tuple[Integers, Floats]:
    """The lines, and an array of lines by features."""
    lines = Lines(observed)
    return lines.places, np.column_stack([FEATURES[name](lines) for name in names])
