"""What a learned ranker knows of each line that a failing test covers. All are from 0 to 1."""

from collections.abc import Callable, Sequence

import numpy as np

from vfit.localize import baselines
from vfit.localize.families import FAMILIES
from vfit.localize.lines import Feature, Lines, by_rank
from vfit.spectra.budget import ANALYSES, FORMULA
from vfit.spectra.formulas import FORMULAS, Floats, Integers, divide, share
from vfit.spectra.observations import MUTANTS, SOURCE, Observations, Ranking


def _formula(name: str) -> Feature:
    return lambda s: by_rank(FORMULAS[name](s.observed.spectrum)[s.at])


def _ranked(localizer: Callable[[Observations], Ranking]) -> Feature:
    return lambda s: by_rank(s.scores(localizer(s.observed)))


def _repair(lines: Lines) -> Floats:
    return lines.paper.best(lines.paper.repair)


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
    "failing_share": lambda s: divide(s.observed.spectrum.ef[s.at], s.observed.failing.sum()),
    "passing_share": lambda s: divide(s.observed.spectrum.ep[s.at], (~s.observed.failing).sum()),
}
FROM_PROBES: dict[str, Feature] = {
    "muse": _ranked(baselines.muse),
    "metallaxis": _ranked(baselines.metallaxis),
    "path": _ranked(baselines.path),
    "probed": lambda s: s.paper.count.clip(max=1),
    "mended": lambda s: s.paper.best(s.paper.mended),
    "broken": lambda s: s.paper.mean(s.paper.broken),
    "killed": lambda s: s.paper.mean(share(s.observed.probes.kills, s.observed.failing)),
    "repair": _repair,
    "repair_before": lambda s: s.neighbour(_repair(s), -1),
    "repair_after": lambda s: s.neighbour(_repair(s), 1),
    "repair_in_function": lambda s: s.best_in_function(_repair(s)),
}
FROM_STACKS: dict[str, Feature] = {
    "stacktrace": lambda s: s.scores(baselines.stack_trace(s.observed)),
    "nearness": _ranked(baselines.nearness),
}
_EXTENDED = FROM_COVERAGE | FROM_PROBES | FROM_STACKS
FEATURES = _EXTENDED | {
    name: feature for family in FAMILIES.values() for name, feature in family.items()
}

PAPER = (*FORMULAS, "muse", "metallaxis", "stacktrace")
"""The nine of Yang et al."""
COMBINED = "combined"
FEATURE_SETS = {
    "paper": PAPER,
    "extended": tuple(dict.fromkeys((*PAPER, *_EXTENDED))),
    COMBINED: tuple(name for key, family in FAMILIES.items() if key != FORMULA for name in family),
    "all": tuple(name for family in FAMILIES.values() for name in family),
}


def analyses_for(features: Sequence[str]) -> tuple[str, ...]:
    return tuple(name for name in ANALYSES if not FAMILIES[name].keys().isdisjoint(features))


def needs_probes(features: Sequence[str]) -> bool:
    """Whether any feature needs the papers' probes."""
    return not FROM_PROBES.keys().isdisjoint(features)


def input_for(features: Sequence[str]) -> str:
    """What they need that a recording may lack. Without stack traces, their features are 0."""
    return SOURCE if analyses_for(features) else MUTANTS if needs_probes(features) else ""


def feature_table(observed: Observations, names: Sequence[str]) -> tuple[Integers, Floats]:
    """The lines, and an array of lines by features."""
    lines = Lines(observed)
    return lines.places, np.column_stack([FEATURES[name](lines) for name in names])
